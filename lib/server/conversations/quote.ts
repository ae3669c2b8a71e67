import type { TurnPlace } from "@/lib/classify/tuned/lessons";
import { turnId } from "@/lib/transcript/turn-id";
import { db } from "../db/client";
import { isNotBinned } from "../query/dataset";

const TEXT_SHOWN = 300;

interface Quoted {
  place: number;
  datasetId: string;
  externalId: string;
  speaker: string;
  text: string;
}

/** Turns with the start of their text, less any that have been deleted. Callers have checked who may see them. */
export async function quoteTurns<Place extends TurnPlace>(places: Place[]) {
  const rows = await db().$queryRaw<Quoted[]>`
    SELECT wanted.place::int - 1 AS place, c."datasetId", c."externalId", t.speaker, left(t.content, ${TEXT_SHOWN}) AS text
    FROM unnest(${places.map(({ conversation }) => conversation)}::text[], ${places.map(({ turn }) => turn)}::int[])
      WITH ORDINALITY wanted(id, turn, place)
    JOIN "Conversation" c ON c.id = wanted.id AND ${isNotBinned}
    JOIN "Turn" t ON t."conversationId" = wanted.id AND t.index = wanted.turn ORDER BY 1`;
  return rows.map(({ place, ...quoted }) => {
    const { conversation, ...rest } = places[place] as Place;
    return { turnId: turnId(conversation, rest.turn), conversationId: conversation, ...rest, ...quoted };
  });
}
