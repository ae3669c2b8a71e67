import { db } from "../db/client";
import { bitsOf } from "../query/search-bloom";

const AT_ONCE = 200;

/**
 * Fills in blooms that a migration has blanked to one byte. Until then they rule nothing out, so a search is slower but whole.
 * It needs no lease: two workers would write the same bits.
 */
export async function rebuildNextBlooms(): Promise<boolean> {
  const blank = await db().$queryRaw<{ id: string; firstTurn: number; lastTurn: number }[]>`
    SELECT "conversationId" AS id, "firstTurn", "lastTurn" FROM "SearchBloom" WHERE length(bits) = 1
    ORDER BY "conversationId" LIMIT ${AT_ONCE}`;
  if (blank.length === 0) return false;
  const rebuilt = [];
  // One at a time, since a single turn can be many megabytes.
  for (const { id, firstTurn, lastTurn } of blank) {
    const turns = await db().turn.findMany({
      where: { conversationId: id, index: { gte: firstTurn, lte: lastTurn } },
      select: { content: true },
    });
    rebuilt.push({ id, firstTurn, bits: bitsOf(turns.map(({ content }) => content)).toString("base64") });
  }
  // SKIP LOCKED passes over those that are being deleted, where waiting could deadlock.
  const written = await db().$executeRaw`
    UPDATE "SearchBloom" SET bits = decode(free.bits, 'base64')
    FROM (
      SELECT row.* FROM json_to_recordset(${JSON.stringify(rebuilt)}::json) AS row(id text, "firstTurn" int, bits text)
      JOIN "SearchBloom" s ON s."conversationId" = row.id AND s."firstTurn" = row."firstTurn" FOR UPDATE OF s SKIP LOCKED) free
    WHERE "conversationId" = free.id AND "SearchBloom"."firstTurn" = free."firstTurn"`;
  return written > 0;
}
