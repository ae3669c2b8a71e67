import { expect, test } from "vitest";
import { db } from "@/lib/server/db/client";
import { readAhead } from "@/lib/server/db/read-ahead";
import { stretchesOf } from "@/lib/server/query/stretches";
import { datasetOf, newOwner, upload, work } from "./workspace";

const named = (...ids: string[]) => ids.map((id) => ({ id, turns: [{ speaker: "a", content: `I am ${id}.` }] }));

test("stretches hold each conversation once and in order, though another dataset's came between them", async () => {
  const owner = await newOwner();
  const dataset = await datasetOf(owner, named("a", "b", "c"));
  await datasetOf(owner, named("x", "y"));
  await upload(owner, dataset, named("d", "e"));
  await work();
  const read = (stretch) => db().$queryRaw`
    SELECT "externalId" FROM "Conversation" c WHERE "datasetId" = ${dataset} AND ${stretch} ORDER BY position`;
  const found = [];
  for await (const rows of readAhead(await stretchesOf(dataset, 2), read))
    found.push(rows.map(({ externalId }) => externalId).join(""));
  expect(found).toEqual(["ab", "cd", "e"]);
});

test("a read that fails ahead of its turn is thrown in its place, and ends the reading", async () => {
  const [begun, found] = [[], []];
  const read = (divisor) => {
    begun.push(divisor);
    return db().$queryRaw`SELECT 6 / ${divisor}::int AS share`;
  };
  const readAll = async () => {
    for await (const [{ share }] of readAhead([1, 0, 2, 3], read)) found.push(share);
  };
  await expect(readAll()).rejects.toThrow("division by zero");
  expect(found).toEqual([6]);
  expect(begun).not.toContain(3);
});
