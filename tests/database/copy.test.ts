import { afterAll, expect, test } from "vitest";
import { db } from "@/lib/server/db/client";
import { copyRows } from "@/lib/server/db/copy";
import { jsonb } from "@/lib/server/db/copy-format";
import { closeDatabase } from "@/lib/server/db/lifecycle";
import { newId } from "@/lib/server/ids";

afterAll(closeDatabase);

const SETTINGS = `"Setting" (key, value)`;
const stored = (key: string) => db().setting.count({ where: { key: { startsWith: key } } });

test("COPY keeps every kind of value as it is", async () => {
  const text = "\\N\t\\.\r\n'\"😀";
  const time = new Date("1969-12-31T23:59:59.123Z");
  const rows = await db().$transaction(async (tx) => {
    await tx.$executeRaw`CREATE TEMP TABLE kinds (a text, b int, c timestamptz, d bytea, e jsonb) ON COMMIT DROP`;
    await copyRows(tx, "kinds", [
      [text, -(2 ** 31), time, Buffer.from([0, 255]), jsonb([text])],
      ["", 0, undefined, undefined, jsonb(undefined)],
    ]);
    return tx.$queryRaw`SELECT a, b, c, encode(d, 'hex') AS d, e FROM kinds ORDER BY b`;
  });
  expect(rows).toEqual([
    { a: text, b: -(2 ** 31), c: time, d: "00ff", e: [text] },
    { a: "", b: 0, c: null, d: null, e: null },
  ]);
});

test.each([
  ["a repeated key", SETTINGS, (key: string) => [key, "again"], /23505|unique/i],
  ["a NUL", SETTINGS, (key: string) => [`${key}x`, "\0"], /22021|invalid byte/],
  ["a missing table", "nowhere", (key: string) => [key, ""], /42P01|does not exist/],
])("a COPY that meets %s undoes its transaction, and the next one works", async (_, target, bad, cause) => {
  const key = newId();
  const failing = db().$transaction(async (tx) => {
    await copyRows(tx, SETTINGS, [[key, "first"]]);
    await copyRows(tx, target, [bad(key), ...Array.from({ length: 3000 }, (_, row) => [key + row, "x".repeat(99)])]);
  });
  await expect(failing).rejects.toThrow(cause);
  expect(await stored(key)).toBe(0);
  await db().$transaction((tx) => copyRows(tx, SETTINGS, [[key, "second"]]));
  expect(await db().setting.delete({ where: { key } })).toMatchObject({ value: "second" });
});
