import { sum } from "d3-array";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { type OwnTurnPoint, reaching, shareAtTurns, shareByTurns } from "@/lib/stats/own-turns";
import type { Actor } from "../../access/actor";
import type { DatasetDetail } from "../../datasets/get";
import { SummaryStore } from "../overview/store";
import { countOwnTurns, type DriftChoice } from "./own-turns";

export interface DriftLine {
  /** It is null for the line that pools the rest. */
  name: string | null;
  /** How many conversations reach each own turn, from 1, as far as the line is drawn. */
  remaining: number[];
  each: OwnTurnPoint[];
  by: OwnTurnPoint[];
}

const store = new SummaryStore(async (actor, selection, choice: DriftChoice) => {
  const lines = await countOwnTurns(actor, selection, choice);
  const flags = (line: (typeof lines)[number]) => (line.name === null ? -1 : sum(Object.values(line.flags)));
  const drawn = lines
    .sort((a, b) => flags(b) - flags(a) || (a.name ?? "").localeCompare(b.name ?? "", "en", { numeric: true }))
    .map((line) => ({ line, each: shareAtTurns(line), by: shareByTurns(line) }));
  const last = Math.ceil(Math.max(1, ...drawn.flatMap(({ each, by }) => [...each, ...by].map(({ at }) => at))));
  return drawn.map(({ line, each, by }): DriftLine => {
    return { name: line.name, remaining: reaching(line.conversationEnds).slice(0, last), each, by };
  });
}, "drift");

/** The drift chart's lines for a label, the most flagged first and the pooled one last. */
export function driftLines(actor: Actor, dataset: DatasetDetail, filter: ConversationQuery, label: string) {
  return store.get(actor, dataset, filter, { label, split: filter.split ?? "role" });
}
