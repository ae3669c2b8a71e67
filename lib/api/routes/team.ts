import { z } from "zod";
import { ACTION_NAMES, ACTIVITY_KINDS } from "@/lib/activity";
import { ROLES } from "@/lib/roles";
import { pageSchema } from "./inputs";
import { paging, timestamp } from "./outputs";
import type { RouteGroup } from "./route";

const role = z.enum(ROLES);
const roleSchema = z.strictObject({ role });

export const member = z.object({ id: z.string(), name: z.string(), email: z.string(), role }).meta({ id: "Member" });
const invite = z.object({ id: z.string(), role, expiresAt: timestamp });

export const activityQuerySchema = z.object({
  kind: z.enum(ACTIVITY_KINDS).optional(),
  person: z.string().optional().describe("Only what the user with this id did."),
  page: pageSchema,
});

const activity = z.object({
  id: z.int(),
  createdAt: timestamp,
  action: z.enum(ACTION_NAMES),
  actor: z
    .object({ id: z.string().nullable(), name: z.string(), email: z.string().nullable() })
    .describe("As they were named then. The operator and Turnwise itself have no id or email."),
  subject: z.object({ id: z.string(), name: z.string() }),
  detail: z.string().nullable(),
});

export const teamRoutes = {
  "GET /api/v1/activity": {
    summary: "List who shared, exported or deleted something, or changed who belongs",
    description: "The latest comes first, 50 to a page.",
    role: "owner",
    query: activityQuerySchema,
    output: z.object({ entries: z.array(activity), ...paging }),
  },
  "GET /api/v1/members": { summary: "List members", role: "viewer", output: z.object({ members: z.array(member) }) },
  "PATCH /api/v1/members/{id}": { summary: "Change a member's role", role: "owner", body: roleSchema },
  "DELETE /api/v1/members/{id}": {
    summary: "Remove a member",
    description: "Their API tokens stop working, and their verdicts stay.",
    role: "owner",
  },
  "GET /api/v1/invites": {
    summary: "List unused invitations",
    role: "owner",
    output: z.object({ invites: z.array(invite) }),
  },
  "POST /api/v1/invites": {
    summary: "Make an invitation",
    role: "owner",
    body: roleSchema,
    status: 201,
    output: invite.extend({
      url: z.string().describe("It lets one person join within a week, and is shown only this once."),
    }),
  },
  "DELETE /api/v1/invites/{id}": { summary: "Revoke an invitation", role: "owner" },
} satisfies RouteGroup;
