import type { z } from "zod";
import type { pairsSchema } from "@/lib/api/routes/inputs";
import { withRoles, withTags } from "@/lib/transcript/overlay";
import { Prisma, type Sql, sql, type Transaction } from "../db/client";
import { readJson } from "../db/stored";

// A conversation is stored with its tags and roles laid over it, so that no query need think of them.

const PAGE = 500;

type Pairs = z.infer<typeof pairsSchema>;

/** A conversation's `tagDigest`. As jsonb, the same tags have the same text in any order. */
export function digestOfTags(tags: Pairs = {}): Sql {
  return Object.keys(tags).length > 0 ? sql`md5(${JSON.stringify(tags)}::jsonb::text)` : sql`''::text`;
}

export async function replaceTags(tx: Transaction, importId: string, tags: Pairs): Promise<void> {
  const digest = digestOfTags(tags);
  await tx.$executeRaw`
    UPDATE "Conversation" SET "tagDigest" = ${digest} WHERE "importId" = ${importId} AND "tagDigest" <> ${digest}`;
  await rewrite(tx, "metadata", sql`"importId" = ${importId}`, (own) =>
    withTags(readJson("Conversation.metadata", own), tags),
  );
}

export function replaceRoles(tx: Transaction, datasetId: string, roles: Pairs): Promise<void> {
  return rewrite(tx, "agents", sql`"datasetId" = ${datasetId}`, (own) =>
    withRoles(readJson("Conversation.agents", own), roles),
  );
}

/** Makes a column anew from what the file itself said. Conversations that said the same are read once. */
async function rewrite(
  tx: Transaction,
  name: "metadata" | "agents",
  condition: Sql,
  overlay: (own: unknown) => unknown,
): Promise<void> {
  const column = Prisma.raw(name);
  const all = await tx.$queryRaw<{ id: string }[]>`SELECT id FROM "Conversation" WHERE ${condition}`;
  for (let start = 0; start < all.length; start += PAGE) {
    const page = all.slice(start, start + PAGE).map(({ id }) => id);
    const alike = await tx.$queryRaw<{ own: unknown; ids: string[] }[]>`
      SELECT coalesce("asImported" -> ${name}::text, ${column}) AS own, array_agg(id) AS ids
      FROM "Conversation" WHERE id = ANY(${page}::text[]) GROUP BY 1`;
    const changes = JSON.stringify(alike.map(({ own, ids }) => ({ ids, value: overlay(own) })));
    await tx.$executeRaw`
      UPDATE "Conversation" c SET ${column} = change.value,
        "asImported" = coalesce(c."asImported", jsonb_build_object('metadata', c.metadata, 'agents', c.agents))
      FROM json_to_recordset(${changes}::json) AS change(ids text[], value jsonb), unnest(change.ids) changed(id)
      WHERE c.id = ANY(${page}::text[]) AND c.id = changed.id AND c.${column} <> change.value`;
  }
}
