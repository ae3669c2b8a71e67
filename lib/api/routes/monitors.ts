import { z } from "zod";
import { deliveryStateSchema, eventSchema, trySchema } from "@/lib/monitor/delivery";
import { textSchema } from "./inputs";
import { count, timestamp } from "./outputs";
import type { RouteGroup } from "./route";

const SHARE = "Give a share from 0 to 1, such as 0.1 for 10%.";
const HOURS = "Give a number of hours from 0.01 to 8,760.";

const fields = {
  label: textSchema,
  rule: z
    .enum(["above", "rise"])
    .describe("`above` compares the rate with `above`, and `rise` with its own recent past."),
  above: z.number().min(0, SHARE).max(1, SHARE).describe("A share of conversations, from 0 to 1."),
  hours: z.number().min(0.01, HOURS).max(8760, HOURS).describe("Conversations that started in this many hours count."),
  webhookUrl: textSchema.trim().max(2000).nullable().describe("Without one, alerts show only in the app."),
  includeText: z.boolean().describe("Whether the webhook gets text from transcripts."),
  whenSilent: z.boolean().describe("Whether to alert also when live turns stop."),
};

export const monitorSchema = z.strictObject({
  ...fields,
  rule: fields.rule.default("above"),
  above: fields.above.optional(),
  hours: fields.hours.default(24),
  webhookUrl: fields.webhookUrl.optional(),
  includeText: fields.includeText.default(false),
  whenSilent: fields.whenSilent.default(true),
});

export const monitorChangeSchema = z.strictObject({ ...fields, paused: z.boolean() }).partial();

const secret = z.string().describe("It signs the webhook's requests, and is shown only this once.");

const monitor = z.object({
  id: z.string(),
  label: z.string(),
  rule: fields.rule,
  above: z.number().nullable(),
  hours: z.number(),
  includeText: z.boolean(),
  whenSilent: z.boolean(),
  paused: z.boolean(),
  webhookHost: z.string().nullable().describe("The rest of the address can be a credential, and is never shown."),
  isAlerting: z.boolean(),
  problem: z.string().nullable().describe("Why it cannot watch, or why its last message did not arrive."),
  checkedAt: timestamp.nullable(),
  createdAt: timestamp,
});

const alert = z.object({
  id: z.string(),
  monitorId: z.string(),
  kind: z.enum(["above", "rise", "silence"]),
  label: z.string().nullable(),
  title: z.string(),
  detail: z.string(),
  ending: z.string().nullable(),
  path: z.string(),
  isPaused: z.boolean(),
  examples: z.array(z.object({ conversation: z.string(), turn: count, path: z.string(), text: z.string() })),
  openedAt: timestamp,
  endedAt: timestamp.nullable(),
});

const delivery = z.object({
  id: z.string().describe("The `webhook-id` of every try."),
  event: eventSchema,
  state: deliveryStateSchema,
  tries: z.array(trySchema),
  nextTryAt: timestamp.nullable(),
  createdAt: timestamp,
});

export const monitorRoutes = {
  "POST /api/v1/datasets/{id}/monitors": {
    summary: "Watch a label's rate",
    description: "It alerts when the rate over the last `hours` is surely above `above`, or up on its recent past.",
    role: "editor",
    body: monitorSchema,
    status: 201,
    output: z.object({ id: z.string(), secret }),
  },
  "GET /api/v1/datasets/{id}/monitors": {
    summary: "List a dataset's monitors",
    role: "viewer",
    output: z.object({ monitors: z.array(monitor) }),
  },
  "PATCH /api/v1/monitors/{id}": {
    summary: "Change, pause or resume a monitor",
    description: "Giving `webhookUrl` makes a new secret. Changing the rule ends an open alert.",
    role: "editor",
    body: monitorChangeSchema,
    output: z.object({ id: z.string(), secret: secret.optional() }),
  },
  "DELETE /api/v1/monitors/{id}": { summary: "Delete a monitor and its alerts", role: "editor" },
  "GET /api/v1/datasets/{id}/alerts": {
    summary: "List a dataset's latest alerts",
    role: "viewer",
    output: z.object({ alerts: z.array(alert) }),
  },
  "POST /api/v1/monitors/{id}/tests": {
    summary: "Send a test to a monitor's webhook",
    description: "It is tried once, and the answer says how that went.",
    role: "editor",
    status: 201,
    output: delivery,
  },
  "GET /api/v1/monitors/{id}/deliveries": {
    summary: "List the latest messages to a monitor's webhook",
    role: "editor",
    output: z.object({ deliveries: z.array(delivery) }),
  },
} satisfies RouteGroup;
