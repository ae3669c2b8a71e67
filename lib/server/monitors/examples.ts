import { clip } from "@/lib/display";
import type { Opening } from "@/lib/monitor/alert";
import { conversationPath, datasetPath, withQuery } from "@/lib/paths";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { visibleCopies } from "../query/visibility";

const QUOTE_LENGTH = 240;

export function alertPath(datasetId: string, opening?: Opening): string {
  const label = opening && opening.kind !== "silence" ? opening.label : undefined;
  return withQuery(`${datasetPath(datasetId)}/trends`, { label });
}

/** Quoted when shown, so that a deleted turn is quoted nowhere. A null actor is a webhook, which any reviewer may read. */
export async function quoteExamples(actor: Actor | null, datasetId: string, opening: Opening) {
  if (opening.kind === "silence") return [];
  const visible = await visibleCopies(actor, opening.examples);
  const rows = await db().$queryRaw<{ id: string; conversation: string; index: number; text: string }[]>`
    SELECT c.id, c."externalId" AS conversation, t.index, left(t.content, ${2 * QUOTE_LENGTH}) AS text
    FROM unnest(${visible.map((each) => each.conversationId)}::text[], ${visible.map((each) => each.turn)}::int[])
      WITH ORDINALITY wanted(id, turn, place)
    JOIN "Conversation" c ON c.id = wanted.id JOIN "Turn" t ON t."conversationId" = c.id AND t.index = wanted.turn
    ORDER BY place`;
  return rows.map(({ id, conversation, index, text }) => ({
    conversation,
    turn: index + 1,
    path: conversationPath(datasetId, id, { turn: index }),
    text: clip(text, QUOTE_LENGTH),
  }));
}
