import { type Copy, copyConversations, copyFindings } from "../conversations/copy";
import { toRows } from "../conversations/insert";
import { loadConversations } from "../conversations/load";
import { sql, type Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { ServiceError } from "../errors";
import { newTimedId } from "../ids";
import { liveImportId } from "../query/live-import";
import { digestOfTags, replaceTags } from "../query/overlay";
import { runForNewFiles } from "../runs/start";
import { isAudited } from "./find";
import { hold, idsHeldBy, recount, release } from "./holding";
import { joinCopies } from "./join";
import type { Incoming } from "./match";
import { settle } from "./settle";

const COMPARED_AT_ONCE = 50;

interface Held {
  id: string;
  /** The very same conversation under the new tags, if the dataset has it. */
  twin: string | null;
  /** Whether any under the new tags has its id, and so may be a shorter or longer copy. */
  hasNamesake: boolean;
  /** Whether another import holds it too, under the old tags. */
  isShared: boolean;
}

/**
 * Puts all that an import holds under these tags, as if it had been uploaded with them. A conversation that another
 * import holds under other tags becomes two, and two copies that now have the same tags become one. Live turns that
 * went on from a file's conversation have no tags of their own, and follow that file's.
 */
export async function retag(tx: Transaction, datasetId: string, importId: string, tags: Record<string, string>) {
  const digest = digestOfTags(tags);
  const isThere = sql`"datasetId" = ${datasetId} AND "tagDigest" = ${digest}`;
  const live = liveImportId(datasetId);
  const held = await tx.$queryRaw<Held[]>`
    SELECT id, EXISTS (SELECT FROM "Repeat" WHERE "conversationId" = c.id AND "importId" <> ${live}) AS "isShared",
      (SELECT id FROM "Conversation" WHERE ${isThere} AND fingerprint = c.fingerprint AND "grownAt" IS NULL AND c."grownAt" IS NULL
        AND NOT EXISTS (SELECT FROM "Extent" WHERE "importId" = ${importId} AND "conversationId" = c.id)) AS twin,
      "externalId" IN (SELECT "externalId" FROM "Conversation" WHERE ${isThere}) AS "hasNamesake"
    FROM "Conversation" c WHERE id = ANY(${idsHeldBy(importId)}) AND "tagDigest" <> ${digest}
      AND (${importId !== live} OR "importId" = ${live}) ORDER BY position`;
  const joins: Copy[] = held.flatMap(({ id, twin }) => (twin ? [{ source: id, target: twin }] : []));
  await hold(tx, importId, sql`c.id = ANY(${joins.map(({ target }) => target)}::text[])`);
  const unsure = held.filter(({ twin, hasNamesake }) => !twin && hasNamesake).map(({ id }) => id);
  for (let start = 0; start < unsure.length; start += COMPARED_AT_ONCE)
    joins.push(...(await joinUnder(tx, datasetId, importId, tags, unsure.slice(start, start + COMPARED_AT_ONCE))));
  const joined = new Set(joins.map(({ source }) => source));
  const splits = held.flatMap(({ id, isShared }) =>
    isShared && !joined.has(id) ? [{ source: id, target: newTimedId() }] : [],
  );
  const moves = [...joins, ...splits];
  if (moves.length > 0) {
    const sources = moves.map(({ source }) => source);
    if (await isAudited(tx, importId, sources))
      throw new ServiceError(
        "conflict",
        "With these tags, a conversation that an audit has drawn would lose turns, or become one with its copy in another file. Keep the tags that this file had at the draw, or one that tells the two files apart.",
      );
    await copyConversations(tx, splits, importId, digest);
    await copyFindings(tx, moves);
    await settle(
      tx,
      splits.map(({ target }) => target),
    );
    await release(tx, importId, sources);
    await recount(tx, datasetId);
  }
  await replaceTags(tx, importId, tags);
}

/** Joins the import's own copies of some conversations with those under the new tags, as an upload would. */
async function joinUnder(
  tx: Transaction,
  datasetId: string,
  importId: string,
  tags: Record<string, string>,
  ids: string[],
): Promise<Copy[]> {
  const { dataset, readAs } = await tx.import.findUniqueOrThrow({
    where: { id: importId },
    include: { dataset: true },
  });
  const conversations = await loadConversations(ids, undefined, tx);
  const own = await tx.$queryRaw<
    { id: string; turnCount: number; fingerprint: string; metadata: unknown; agents: unknown }[]
  >`
    SELECT c.id, coalesce(e."turnCount", c."turnCount") AS "turnCount", coalesce(e.fingerprint, c.fingerprint) AS fingerprint,
      coalesce(e.metadata, "asImported" -> 'metadata', c.metadata) AS metadata,
      coalesce(e.agents, "asImported" -> 'agents', c.agents) AS agents
    FROM "Conversation" c LEFT JOIN "Extent" e ON e."importId" = ${importId} AND e."conversationId" = c.id
    WHERE c.id = ANY(${ids}::text[]) ORDER BY c.position`;
  const sources = new Map<Incoming, string>();
  for (const { id, turnCount, fingerprint, metadata, agents } of own) {
    const whole = conversations.get(id);
    if (!whole) continue;
    const { conversation, turns } = toRows({
      id: whole.id,
      metadata: readJson("Conversation.metadata", metadata),
      agents: readJson("Conversation.agents", agents),
      turns: whole.turns.slice(0, turnCount),
    });
    // Nothing stored says so, but such an id is the name of the upload, or of a file in it, and a place.
    const hasMadeUpId = whole.id.startsWith(`${readAs}:`) || /\.\w+:\d+$/.test(whole.id);
    sources.set({ conversation: { ...conversation, fingerprint }, turns, hasMadeUpId }, id);
  }
  const runId = await runForNewFiles(tx, datasetId, dataset.currentRunId);
  const overlay = { tags, roles: readJson("Dataset.roles", dataset.roles) };
  const { matches } = await joinCopies(tx, { datasetId, importId, runId, overlay }, [...sources.keys()]);
  return [...sources].flatMap(([copy, source]) => {
    const target = matches.get(copy)?.id;
    return target ? { source, target, common: copy.turns.length } : [];
  });
}
