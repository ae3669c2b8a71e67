import { searchPattern, wordsSought } from "@/lib/search-words";
import { Prisma, type Sql, sql } from "../db/client";
import { probesFor } from "./search-bloom";

/** A FROM clause with each turn of the conversation `c` that holds the words, as `t`. */
function turnsHolding(typed: string): Sql {
  const probes = probesFor(wordsSought(typed)).map(
    (hash) => sql`get_bit(s.bits, ${hash}::int % (length(s.bits) * 8)) = 1`,
  );
  // OFFSET 0 keeps the planner from reading turns first: it cannot know how few blooms will pass.
  return sql`"SearchBloom" s, LATERAL (
      SELECT index, content FROM "Turn"
      WHERE "conversationId" = s."conversationId" AND index BETWEEN s."firstTurn" AND s."lastTurn" OFFSET 0) t
    WHERE ${Prisma.join([sql`s."conversationId" = c.id`, ...probes], " AND ")}
      AND t.content ~ ${searchPattern(typed)}`;
}

/**
 * Whether the id of `c`, or one of its turns, holds the words.
 * OFFSET 0 makes it stop at a conversation's first match. The planner might otherwise gather every match there is.
 */
export function holdsWords(typed: string): Sql {
  return sql`(c."externalId" ~ ${searchPattern(typed)} OR EXISTS (SELECT FROM ${turnsHolding(typed)} OFFSET 0))`;
}

export interface Found {
  turn: number;
  /** Some of the turn, with the words from `start` to `end`, counted in code points. */
  text: string;
  start: number;
  end: number;
}

/** The first turn of `c` that holds the words, as a Found. */
export function firstFound(typed: string): Sql {
  return sql`(
    SELECT json_build_object('turn', index, 'text', substr(content, before - lead + 1, 160), 'start', lead, 'end', lead + length(hit))
    FROM (SELECT t.index, t.content FROM ${turnsHolding(typed)} ORDER BY t.index LIMIT 1) first,
      substring(content, ${searchPattern(typed)}::text) hit,
      LATERAL (SELECT strpos(content, hit) - 1 AS before) place, least(before, 24) lead)`;
}
