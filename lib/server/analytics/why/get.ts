import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { type After, followFirstFlags } from "@/lib/why/after";
import { type Before, findPrecursors } from "@/lib/why/before";
import { findPatterns, type Pattern } from "@/lib/why/patterns";
import { toCourses } from "@/lib/why/trace";
import type { Actor } from "../../access/actor";
import type { DatasetDetail } from "../../datasets/get";
import { verdictStamp } from "../../query/rulings";
import type { Selection } from "../../query/selection";
import { SummaryStore } from "../overview/store";
import { sampleFlags } from "./flags";
import { sampleTraces } from "./traces";

export interface Why {
  /** The flags that match the filter and are not rejected, and how many of them were read. */
  flags: number;
  flagsRead: number;
  patterns: Pattern[];
  /** Null without flags, or under a filter that keeps only some of an agent's flags. */
  course: (Before & After & { followed: number; flaggedConversations: number }) | null;
}

async function explain(actor: Actor, selection: Selection, label: string, dataset: DatasetDetail): Promise<Why> {
  const { flags, total } = await sampleFlags(actor, selection, label);
  const found = { flags: total, flagsRead: flags.length, patterns: findPatterns(flags, Boolean(dataset.run?.judging)) };
  const { turn, status, show } = selection.query;
  if (total === 0 || turn || status || show) return { ...found, course: null };
  const { traces, ...sizes } = await sampleTraces(actor, selection, label);
  const courses = toCourses(traces);
  return { ...found, course: { ...sizes, ...findPrecursors(courses), ...followFirstFlags(courses) } };
}

const store = new SummaryStore(explain, "why");

/** The patterns among a label's flags, what came before each conversation's first, and what followed. */
export async function whyItHappens(
  actor: Actor,
  dataset: DatasetDetail,
  query: ConversationQuery,
  label: string,
): Promise<Why> {
  return store.get(actor, dataset, query, label, await verdictStamp(dataset.id, label));
}
