import { flagSchema } from "@/lib/classify/contract";
import { clip } from "@/lib/display";
import type { Actor } from "../../access/actor";
import { db } from "../../db/client";
import { parseStored } from "../../db/stored";
import { withoutRejected } from "../../query/rulings";
import { type RunScope, visibleFlags } from "../../query/visibility";

const EXAMPLES = 3;
/** Spares take the place of examples that are rejected. */
const CANDIDATES = 20;
const QUOTE_LENGTH = 160;
/** How far into a turn its evidence is looked for. */
const TEXT_READ = 20_000;

export interface Example {
  conversationId: string;
  turn: number;
  speaker: string;
  quote: string;
}

/** A label's highest-scoring flags, each from a different conversation. */
export async function labelExamples(actor: Actor, scope: RunScope, label: string): Promise<Example[]> {
  const rows = await db().$queryRaw<(Omit<Example, "quote"> & { text: string; flags: unknown })[]>`
    SELECT best."conversationId", best.turn, t.speaker, left(t.content, ${TEXT_READ}) AS text,
      r.turns -> best.turn -> 'flags' AS flags
    FROM (
      SELECT top.*, c.position FROM (
        SELECT * FROM (
          SELECT DISTINCT ON (f."conversationId") f.* FROM ${visibleFlags(actor, scope)}
          WHERE f.label = ${label} ORDER BY f."conversationId", f.score DESC, f.turn
        ) highest ORDER BY score DESC FETCH FIRST ${CANDIDATES} ROWS WITH TIES
      ) top JOIN "Conversation" c ON c.id = top."conversationId" ORDER BY top.score DESC, c.position LIMIT ${CANDIDATES}
    ) best
    JOIN "Result" r USING ("runId", "conversationId")
    JOIN "Turn" t ON t."conversationId" = best."conversationId" AND t.index = best.turn
    ORDER BY best.score DESC, best.position`;
  return rows.map(({ text, flags, ...example }) => {
    const span = parseStored("Result.turns", flagSchema.array(), flags)
      .find((flag) => flag.label === label)
      ?.evidence.find((each) => each.turn === example.turn);
    return { ...example, quote: clip((text.slice(span?.start) || text).replaceAll("**", ""), QUOTE_LENGTH) };
  });
}

/** The first few candidates that reviewers have not rejected. */
export async function standingExamples(label: string, candidates: Example[]): Promise<Example[]> {
  const standing = await withoutRejected(candidates.map((example) => ({ ...example, label })));
  return standing.slice(0, EXAMPLES).map(({ label: _, ...example }) => example);
}
