import { route } from "@/app/_http/route";
import { withKnownLabel } from "@/lib/server/labels/list";
import { triageBatch, triageQuerySchema } from "@/lib/server/verdicts/triage";

export const GET = route<{ id: string }>(async ({ actor, params, query }) =>
  triageBatch(actor, params.id, await withKnownLabel(actor, triageQuerySchema.parse(query))),
);
