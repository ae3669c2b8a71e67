import { route } from "@/app/_http/route";
import { markSchema } from "@/lib/report/marks";
import { positiveIntSchema } from "@/lib/server/conversations/filter";
import { versionSchema } from "@/lib/server/reports/edit";
import { turnsBehind } from "@/lib/server/reports/examples";

export const GET = route<{ id: string }>(({ actor, params, query }) =>
  turnsBehind(actor, params.id, markSchema.parse(query), {
    ...versionSchema.parse(query),
    page: positiveIntSchema.default(1).parse(query.page),
  }),
);
