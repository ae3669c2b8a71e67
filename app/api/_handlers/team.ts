import type { Handlers } from "@/app/_http/handlers";
import { publicOrigin } from "@/app/_http/request";
import type { teamRoutes } from "@/lib/api/routes/team";
import { listActivity } from "@/lib/server/activity/list";
import { createInvite, listInvites, revokeInvite } from "@/lib/server/invites/manage";
import { changeMember } from "@/lib/server/members/change";
import { listMembers } from "@/lib/server/members/list";

export const teamHandlers: Handlers<typeof teamRoutes> = {
  "GET /api/v1/activity": ({ actor, query }) => listActivity(actor, query),
  "GET /api/v1/members": async ({ actor }) => ({ members: await listMembers(actor) }),
  "PATCH /api/v1/members/{id}": ({ actor, params, body }) => changeMember(actor, params.id, body.role),
  "DELETE /api/v1/members/{id}": ({ actor, params }) => changeMember(actor, params.id, null),
  "GET /api/v1/invites": async ({ actor }) => ({ invites: await listInvites(actor) }),
  "POST /api/v1/invites": async ({ actor, body, request }) => {
    const { secret, ...invite } = await createInvite(actor, body.role);
    return { ...invite, url: `${publicOrigin(request.headers)}/join/${secret}` };
  },
  "DELETE /api/v1/invites/{id}": ({ actor, params }) => revokeInvite(actor, params.id),
};
