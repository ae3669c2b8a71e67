import { rollups } from "d3-array";
import { clip } from "@/lib/display";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { visibleScores } from "../query/visibility";
import { findImport } from "./find";
import { idsHeldBy } from "./holding";

const SAMPLED_CONVERSATIONS = 200;
const MOST_SPEAKERS = 100;
const SHOWN_TURNS = 4;
const SHOWN_CHARACTERS = 240;

/** Who speaks in an import, and how its first conversation begins. It is taken from what is stored and may be seen. */
export async function getOpening(actor: Actor, datasetId: string, importId: string) {
  await findImport(actor, datasetId, importId, "viewer");
  const conversations = await db().$queryRaw<{ id: string; agents: unknown; lanes: number[] }[]>`
    SELECT c.id, c.agents, c.lanes FROM ${visibleScores(actor, { datasetId, runId: null })}
    WHERE c.id = ANY(${idsHeldBy(importId)}) ORDER BY c.position LIMIT ${SAMPLED_CONVERSATIONS}`;
  const speakerOfEachMessage = conversations.flatMap(({ agents, lanes }) => {
    const names = readJson("Conversation.agents", agents).map(({ name }) => name);
    return lanes.flatMap((lane) => names[lane] ?? []);
  });
  const speakers = rollups(
    speakerOfEachMessage,
    (messages) => messages.length,
    (name) => name,
  )
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_SPEAKERS)
    .map(([name, messages]) => ({ name, messages }));
  const [first] = conversations;
  return {
    sampled: conversations.length,
    speakers,
    first: first ? { id: first.id, turns: await firstMessages(first.id, first.lanes) } : null,
  };
}

async function firstMessages(conversationId: string, lanes: number[]) {
  const indexes = lanes.flatMap((lane, index) => (lane < 0 ? [] : [index])).slice(0, SHOWN_TURNS);
  const turns = await db().$queryRaw<{ speaker: string; content: string }[]>`
    SELECT speaker, left(content, ${SHOWN_CHARACTERS + 1}::int) AS content FROM "Turn"
    WHERE "conversationId" = ${conversationId} AND index = ANY(${indexes}::int[]) ORDER BY index`;
  return turns.map(({ speaker, content }) => ({ speaker, content: clip(content, SHOWN_CHARACTERS) }));
}
