import { copyConversations, copyFindings } from "../conversations/copy";
import { sql, type Transaction } from "../db/client";
import { ServiceError } from "../errors";
import { newTimedId } from "../ids";
import { digestOfTags, replaceTags } from "../query/overlay";
import { hold, idsHeldBy, recount, release } from "./holding";

interface Held {
  id: string;
  /** The same conversation under the new tags, if the dataset has it. */
  twin: string | null;
  /** Whether another import holds it too. */
  isShared: boolean;
}

/**
 * Puts all that an import holds under these tags, as if it had been uploaded with them. A conversation that another
 * import holds under other tags becomes two, and two that now have the same tags become one.
 */
export async function retag(tx: Transaction, datasetId: string, importId: string, tags: Record<string, string>) {
  const digest = digestOfTags(tags);
  const held = await tx.$queryRaw<Held[]>`
    SELECT id, EXISTS (SELECT FROM "Repeat" WHERE "conversationId" = c.id) AS "isShared",
      (SELECT id FROM "Conversation"
        WHERE "datasetId" = c."datasetId" AND fingerprint = c.fingerprint AND "tagDigest" = ${digest}) AS twin
    FROM "Conversation" c WHERE id = ANY(${idsHeldBy(importId)}) AND "tagDigest" <> ${digest} ORDER BY position`;
  const joins = held.flatMap(({ id, twin }) => (twin ? [{ source: id, target: twin }] : []));
  const splits = held.flatMap(({ id, twin, isShared }) =>
    isShared && !twin ? [{ source: id, target: newTimedId() }] : [],
  );
  const moves = [...joins, ...splits];
  if (moves.length > 0) {
    await requireUndrawn(tx, held);
    await copyConversations(tx, splits, importId, digest);
    await copyFindings(tx, moves);
    await release(
      tx,
      importId,
      moves.map(({ source }) => source),
    );
    await hold(tx, importId, sql`c.id = ANY(${joins.map(({ target }) => target)}::text[])`);
    await recount(tx, datasetId);
  }
  await replaceTags(tx, importId, tags);
}

async function requireUndrawn(tx: Transaction, held: Held[]): Promise<void> {
  const going = held.filter(({ twin, isShared }) => twin && !isShared).map(({ id }) => id);
  const drawn = await tx.$queryRaw<unknown[]>`
    SELECT id FROM "AuditItem" WHERE "conversationId" = ANY(${going}::text[]) LIMIT 1`;
  if (drawn.length === 0) return;
  throw new ServiceError(
    "conflict",
    "With these tags, a conversation that an audit has drawn would become one with its copy in another file. Keep a tag that tells the two files apart.",
  );
}
