import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { listConversations } from "@/lib/server/conversations/list";
import { createDataset } from "@/lib/server/datasets/create";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { purgeNextDataset } from "@/lib/server/datasets/purge";
import { importNextFile } from "@/lib/server/imports/process";
import { newOwner, upload } from "./workspace";

test("a search finds the same way whether it keeps a few conversations or thousands", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  const talks = Array.from({ length: 2400 }, (_, place) => ({
    id: `c${place}`,
    turns: [{ speaker: "a", content: place % 8 === 0 ? "Rare words." : "Common words." }],
  }));
  await upload(owner, id, talks);
  await importNextFile();

  for (const [q, total] of [
    ["Rare", 300],
    ["Common", 2100],
  ]) {
    const query = conversationQuerySchema.parse({ q, sort: "position", order: "asc" });
    const found = await listConversations(owner, id, query);
    const expected = talks.filter(({ turns }) => turns[0].content.includes(q)).map((talk) => talk.id);
    expect(found.total).toBe(total);
    expect(found.rows.map(({ externalId }) => externalId)).toEqual(expected.slice(0, 25));
  }

  await deleteDataset(owner, id);
  while (await purgeNextDataset());
});
