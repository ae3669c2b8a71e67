import { once } from "node:events";
import { rmSync } from "node:fs";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { embeddedDatabase } from "@/cli/server/database";
import { migrationNames } from "@/lib/server/db/migrate";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { addReviewers } from "../support/team";
import { client, commandWith, launch, newDataFolder, serve } from "../support/turnwise";

test("on one database, a killed migration recovers, two workers share a run though one is killed, and two servers share reviewers", async () => {
  const folder = newDataFolder();
  // An empty PostgreSQL if there is one. Otherwise the embedded database stands in, over its socket.
  const { child, url } = process.env.TEST_EMPTY_DATABASE_URL
    ? { url: process.env.TEST_EMPTY_DATABASE_URL }
    : embeddedDatabase(folder);
  await child?.start();
  const database = new pg.Client(url);
  await database.connect();
  let server;
  onTestFinished(async () => {
    await server?.stop();
    await database.end();
    await child?.stop();
    rmSync(folder, { recursive: true });
  });
  const env = { DATABASE_URL: url };
  const countOf = async (rows) => (await database.query(`SELECT count(*)::int FROM ${rows}`)).rows[0].count;

  // On PostgreSQL, an uncommitted namesake of a table holds the second migration half done. The embedded database has
  // one session, so there the kill only follows the first as closely as it can.
  if (!child) await database.query('BEGIN; CREATE TABLE "Verdict" ()');
  const migrating = launch(env, folder, "worker");
  const underWay = child ? "_prisma_migrations" : "pg_locks WHERE NOT granted";
  await expect.poll(() => countOf(underWay), { interval: 1, timeout: 60_000 }).toBeGreaterThan(0);
  await migrating.kill();
  if (!child) await database.query("ROLLBACK");
  server = await serve(folder, env);
  expect(await countOf("_prisma_migrations")).toBe((await migrationNames()).length);

  const second = launch(env, folder, "worker");
  onTestFinished(second.kill);
  await once(second.stderr, "data");
  const api = client(server.url, await commandWith(env, folder, "token", "--email", "first@example.com"));
  const id = await api.upload(jsonl(many(2000, echoingBooking)));
  // A worker holds at most 16 at a time.
  const held = () => countOf(`"Result" WHERE state = 'pending' AND "leaseUntil" > now()`);
  await expect.poll(held, { interval: 10, timeout: 90_000 }).toBeGreaterThan(16);
  await second.kill();
  // As a restart of PostgreSQL would.
  if (!child)
    await countOf(
      "pg_stat_activity WHERE CASE WHEN datname = current_database() AND pid <> pg_backend_pid() THEN pg_terminate_backend(pid) END",
    );
  const dataset = () => api.json("GET", `/api/v1/datasets/${id}`).catch(() => undefined);
  await expect
    .poll(dataset, { interval: 500, timeout: 120_000 })
    .toMatchObject({ status: "ready", results: { classified: 2000 } });
  expect(await countOf('"Result" WHERE attempts > 1')).toBeLessThanOrEqual(2 * 16);
  expect(await countOf(`"Flag" WHERE label = 'echoing' AND turn = 4`)).toBe(2000);
  const { rows: tallied } = await database.query(`SELECT sum(count)::int AS flags FROM "Tally" WHERE kind = 'flags'`);
  expect(tallied).toEqual([{ flags: await countOf('"Flag"') }]);

  // A second web process, with no worker and a folder of its own, serves 20 reviewers along with the first.
  const other = await serve(newDataFolder(), env, "--no-worker");
  onTestFinished(() => other.stop().then(() => rmSync(other.folder, { recursive: true })));
  const { rows } = await api.json("GET", `/api/v1/datasets/${id}/conversations`);
  await Promise.all(
    (await addReviewers(database, 20)).map(async (token, place) => {
      const reviewer = client([server, other][place % 2].url, token);
      for (const row of rows.slice(0, 5))
        await reviewer.json("PUT", `/api/v1/turns/${row.id}-4/verdicts/echoing`, { value: "yes" });
    }),
  );
  expect(await countOf('"Verdict"')).toBe(100);
  await other.stop();
});
