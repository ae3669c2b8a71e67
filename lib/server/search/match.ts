import { Prisma, type Sql, sql } from "../db/client";
import { probesFor } from "./sketch";

/** A FROM clause with each turn of the conversation `c` that holds the words, in any case, as `t`. */
export function turnsHolding(words: string): Sql {
  const probes = probesFor(words).map((hash) => sql`get_bit(s.bits, ${hash}::int % (length(s.bits) * 8)) = 1`);
  // The C collation lowers text several times as fast, but only its ASCII letters.
  const collation = /^[\0-\x7f]*$/.test(words) ? sql`COLLATE "C"` : Prisma.empty;
  // OFFSET 0 keeps the planner from reading turns first: it cannot know how few sketches will pass.
  return sql`"SearchSketch" s, LATERAL (
      SELECT index, content FROM "Turn"
      WHERE "conversationId" = s."conversationId" AND index BETWEEN s."firstTurn" AND s."lastTurn" OFFSET 0) t
    WHERE ${Prisma.join([sql`s."conversationId" = c.id`, ...probes], " AND ")}
      AND t.content ${collation} ILIKE ${`%${words.replace(/[\\%_]/g, "\\$&")}%`}`;
}

/** OFFSET 0 makes it stop at a conversation's first match. The planner might otherwise gather every match there is. */
export function holdsWords(words: string): Sql {
  return sql`EXISTS (SELECT FROM ${turnsHolding(words)} OFFSET 0)`;
}
