import { sum } from "d3-array";
import type { PanelSummary } from "@/lib/classify/panel";
import type { Ruling } from "@/lib/review/verdict";

/** Where a conversation stood when an audit of a label was drawn. */
export interface AuditPlace {
  auditId: string;
  group: string;
  flagged: boolean;
  /** It is not in the random sample, so any reading of it changes no rate. */
  leftOut?: boolean;
}

/**
 * All that a report needs of one conversation. It holds no text.
 * Summaries may share their parts, so replace a part rather than change it.
 */
export interface Summary {
  id: string;
  dataset: string;
  state: "classified" | "unclassified" | "failed";
  metadata: Record<string, unknown>;
  agents: { role?: string | null; model?: string | null }[];
  lanes: number[];
  unscoredTurns: number[];
  /** In order of turn. */
  flags: { turn: number; label: string; score: number }[];
  panel: PanelSummary | null;
  rulings: Ruling[];
  /** By label. Missing if no audit could have drawn this conversation. */
  audits: Record<string, AuditPlace | undefined>;
  /** How many conversations it stands for, if it is a kind's. */
  size?: number;
}

export const sizeOf = (summary: Pick<Summary, "size">) => summary.size ?? 1;

export const countConversations = (summaries: Pick<Summary, "size">[]) => sum(summaries, sizeOf);
