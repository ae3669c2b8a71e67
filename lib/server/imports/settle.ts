import { max } from "d3-array";
import { withRoles, withTags } from "@/lib/transcript/overlay";
import { PORTION_BYTES } from "../conversations/portions";
import { shorten } from "../conversations/shorten";
import type { Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { keepAsFrozen } from "../query/frozen";

const MOST_AT_ONCE = 200;

interface Heir {
  id: string;
  importId: string;
  turnCount: number;
  isShorter: boolean;
  lanes: number[];
  /** These three are the heir's. */
  fingerprint: string;
  metadata: unknown;
  named: unknown;
  agents: unknown;
  tags: unknown;
  roles: unknown;
}

/** Of these conversations, each that no import holds whole becomes the longest copy that one does hold. */
export async function settle(tx: Transaction, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const unheld = await tx.$queryRaw<{ id: string; bytes: number }[]>`
    SELECT id, bytes FROM "Conversation" c WHERE id = ANY(${ids}::text[])
      AND (SELECT count(*) FROM "Extent" WHERE "conversationId" = c.id) > (SELECT count(*) FROM "Repeat" WHERE "conversationId" = c.id)`;
  let [portion, fullness] = [[] as string[], 0];
  for (const [place, { id, bytes }] of unheld.entries()) {
    portion.push(id);
    fullness += 1 / MOST_AT_ONCE + bytes / PORTION_BYTES;
    if (fullness < 1 && place < unheld.length - 1) continue;
    await settlePortion(tx, portion);
    [portion, fullness] = [[], 0];
  }
}

async function settlePortion(tx: Transaction, ids: string[]): Promise<void> {
  const heirs = await tx.$queryRaw<Heir[]>`
    SELECT c.id, heir.*, heir."turnCount" < c."turnCount" AS "isShorter", c.lanes[1:heir."turnCount"] AS lanes,
      coalesce(c."asImported" -> 'agents', c.agents) AS agents, (SELECT roles FROM "Dataset" WHERE id = c."datasetId")
    FROM "Conversation" c, LATERAL (
      SELECT e."importId", e."turnCount", e.fingerprint, e.metadata, e.agents AS named, i.tags
      FROM "Extent" e JOIN "Import" i ON i.id = e."importId" WHERE e."conversationId" = c.id
      ORDER BY e."turnCount" DESC, i."createdAt", i.id LIMIT 1) heir
    WHERE c.id = ANY(${ids}::text[])`;
  await keepAsFrozen(tx, ids);
  // A fingerprint that another conversation has by now is only made unique.
  await tx.$executeRaw`
    WITH row AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(heirs.map(restored))}::json)
        AS row(id text, "importId" text, fingerprint text, metadata jsonb, agents jsonb, own jsonb)
    ), whole AS (
      DELETE FROM "Extent" e USING row
      WHERE e."conversationId" = ANY(${ids}::text[]) AND (e."importId", e."conversationId") = (row."importId", row.id))
    UPDATE "Conversation" c SET metadata = row.metadata, agents = row.agents, "asImported" = row.own,
      fingerprint = CASE WHEN EXISTS (
        SELECT FROM "Conversation" WHERE ("datasetId", fingerprint, "tagDigest") = (c."datasetId", row.fingerprint, c."tagDigest") AND id <> c.id
      ) THEN md5(row.fingerprint || c.id) ELSE row.fingerprint END
    FROM row WHERE c.id = ANY(${ids}::text[]) AND c.id = row.id`;
  await shorten(
    tx,
    heirs.filter(({ isShorter }) => isShorter),
  );
}

function restored({ id, importId, fingerprint, lanes, ...heir }: Heir) {
  const metadata = readJson("Conversation.metadata", heir.metadata);
  const named = new Map(readJson("Conversation.agents", heir.named).map((agent) => [agent.name, agent]));
  const listed = readJson("Conversation.agents", heir.agents);
  // Lanes and flags know an agent by its place, so only those at the end can go.
  const last = max([...lanes, listed.findLastIndex(({ name }) => named.has(name))]) ?? -1;
  const agents = listed.slice(0, last + 1).map((agent) => named.get(agent.name) ?? agent);
  return {
    id,
    importId,
    fingerprint,
    metadata: withTags(metadata, readJson("Import.tags", heir.tags)),
    agents: withRoles(agents, readJson("Dataset.roles", heir.roles)),
    own: { metadata, agents },
  };
}
