import type { Handlers } from "@/app/_http/handlers";
import type { checkRoutes } from "@/lib/api/routes/checks";
import { checkLastMessage } from "@/lib/server/checks/check";

export const checkHandlers: Handlers<typeof checkRoutes> = {
  "POST /api/v1/checks": ({ actor, query, body }) =>
    checkLastMessage(actor, body, { classifier: body.classifier, ...query }),
};
