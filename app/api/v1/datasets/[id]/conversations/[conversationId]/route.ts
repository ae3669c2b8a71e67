import { route } from "@/app/_http/route";
import { getConversation } from "@/lib/server/conversations/get";

export const GET = route<{ id: string; conversationId: string }>(({ actor, params, query }) =>
  getConversation(actor, params.id, params.conversationId, query.run),
);
