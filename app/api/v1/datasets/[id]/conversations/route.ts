import { route } from "@/app/_http/route";
import { parseConversationQuery } from "@/lib/server/conversations/filter";
import { listConversations } from "@/lib/server/conversations/list";
import { withKnownLabel } from "@/lib/server/labels/list";

export const GET = route<{ id: string }>(async ({ actor, params, query }) =>
  listConversations(actor, params.id, await withKnownLabel(actor, parseConversationQuery(query))),
);
