import type { ConversationQuery } from "@/lib/api/routes/conversations";
import type { Findings } from "@/lib/findings/finding";
import { rankFindings, WITHHELD } from "@/lib/findings/rank";
import { survey } from "@/lib/findings/survey";
import { labelName, labelNamer } from "@/lib/labels/catalogue";
import type { Actor } from "../../access/actor";
import type { DatasetDetail } from "../../datasets/get";
import { listLabels } from "../../labels/list";
import { NO_FILTER } from "../../query/selection";
import { SummaryStore } from "../overview/store";
import { readEvidence } from "./evidence";

// The names are part of the key, so that renaming a label rewrites its sentences.
const surveys = new SummaryStore(async (actor, selection, names: [id: string, name: string][]) => {
  const known = new Map(names);
  return survey(await readEvidence(actor, selection), (label) => known.get(label) ?? labelName(label));
}, "findings");

export async function datasetFindings(
  actor: Actor,
  dataset: DatasetDetail,
  query: ConversationQuery = NO_FILTER,
): Promise<Findings> {
  if (query.show) return WITHHELD;
  const labels = await listLabels(actor);
  const names = labels.map(({ id, name }): [string, string] => [id, name]);
  return rankFindings(await surveys.get(actor, dataset, query, names), query.label, labelNamer(labels));
}
