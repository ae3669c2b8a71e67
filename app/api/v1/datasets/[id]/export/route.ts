import { z } from "zod";
import { download } from "@/app/_http/download";
import { route } from "@/app/_http/route";
import { parseConversationQuery } from "@/lib/server/conversations/filter";
import { exportDataset, exportFormatSchema } from "@/lib/server/datasets/export";
import { withKnownLabel } from "@/lib/server/labels/list";

const TYPES = { jsonl: "application/x-ndjson", csv: "text/csv" };

export const GET = route<{ id: string }>(async ({ actor, params, query }) => {
  const { format } = z.object({ format: exportFormatSchema }).parse(query);
  const { name, lines } = await exportDataset(
    actor,
    params.id,
    await withKnownLabel(actor, parseConversationQuery(query)),
    format,
  );
  return download(lines, `${name}.${format}`, TYPES[format]);
});
