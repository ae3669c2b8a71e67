import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { reportRequestSchema } from "@/lib/api/routes/reports";
import { datasetRates } from "@/lib/server/analytics/overview/rates";
import { planReport } from "@/lib/server/analytics/reports/plan";
import { listConversations } from "@/lib/server/conversations/list";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { startOf } from "@/lib/transcript/start";
import { cleanBooking } from "../support/conversations";
import { datasetFlagged, exported, newOwner } from "./workspace";

const began = (id, time, metadata = {}) => {
  const { turns, agents } = cleanBooking();
  return { id, agents, metadata: { variant: id, ...metadata }, turns: turns.map((turn) => ({ ...turn, time })) };
};

test("dates choose the conversations of the table, the rates, an export and a report", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, [
    began("late", "2020-03-01T23:59:59.999Z"),
    began("undated"),
    began("early", "2020-03-01T01:00:00+01:00"),
    began("next", undefined, { created_at: "2020-03-02 00:00" }),
  ]);
  const query = (filter) => conversationQuerySchema.parse({ sort: "time", order: "asc", ...filter });
  const listed = async (filter) => (await listConversations(owner, id, query(filter))).rows;
  expect(await listed({})).toMatchObject([
    { externalId: "early", startedAt: "2020-03-01T00:00:00.000Z", startedFrom: "turn" },
    { externalId: "late" },
    { externalId: "next", startedFrom: "metadata" },
    { externalId: "undated", startedFrom: "arrival" },
  ]);

  const dataset = await getDataset(owner, id);
  expect((await datasetRates(owner, dataset, query({}))).facets.metadata.map(({ key }) => key)).toEqual(["variant"]);
  for (const [filters, ids] of [
    [{ from: "2020-03-01", to: "2020-03-01" }, ["early", "late"]],
    [{ from: "2020-03-01", to: "2020-03-01", zone: "America/New_York" }, ["late", "next"]],
    [{ to: "2020-03-01T23:59:59.999Z" }, ["early"]],
  ]) {
    expect((await listed(filters)).map((row) => row.externalId)).toEqual(ids);
    expect((await exported(owner, id, filters)).map((record) => record.id).sort()).toEqual(ids);
    expect((await datasetRates(owner, dataset, query(filters))).classified).toBe(ids.length);
    const plan = await planReport(owner, reportRequestSchema.parse({ datasetIds: [id], filters }));
    expect(plan.conversations).toBe(ids.length);
  }
  const times = (await exported(owner, id)).map(({ turns }) => turns[0].time);
  expect(times).toEqual(["2020-03-01T23:59:59.999Z", undefined, "2020-03-01T00:00:00.000Z", undefined]);
  expect(reportRequestSchema.safeParse({ datasetIds: [id], filters: { from: "2020-02-30" } }).success).toBe(false);
});

test("the migration finds the same time in metadata as an import does, or else takes the import's date", async () => {
  const all = [
    { created_at: "2026-03-25 09:30:15,123", updated_at: "2026-04-01" },
    { startTime: "2026-03-25T15:00:15+05:30" },
    { timestamp: 1774431015.5 },
    { timestamp: "1774431015123000000" },
    { created: "2026-02-30", date: "2026-03-25" },
    { due_date: "2026-03-25", time: 4500, ts: { x: 1 } },
    {},
  ];
  const arrival = "2026-06-01T00:00:00.000Z";
  const script = readFileSync("prisma/migrations/0021_times/migration.sql", "utf8");
  const rows = await db().$transaction(async (tx) => {
    await tx.$executeRawUnsafe(`DO $old$ BEGIN
      CREATE SCHEMA old; SET LOCAL search_path = old; SET LOCAL timezone = 'Asia/Tokyo';
      CREATE TABLE "Turn" ();
      CREATE TABLE "Import" AS SELECT 'i' AS id, '${arrival}'::timestamptz AS "createdAt";
      CREATE TABLE "Conversation" AS SELECT id, metadata, 'i' AS "importId", 'd' AS "datasetId", NULL::jsonb AS "asImported"
        FROM jsonb_array_elements('${JSON.stringify(all)}') WITH ORDINALITY stored(metadata, id);
      EXECUTE $script$${script}$script$; SET LOCAL timezone = 'UTC'; END $old$`);
    const migrated = await tx.$queryRaw`SELECT "startedAt", "startedFrom"::text FROM "Conversation" ORDER BY id`;
    await tx.$executeRaw`DROP SCHEMA old CASCADE`;
    return migrated;
  });
  expect(JSON.parse(JSON.stringify(rows))).toEqual(
    all.map((metadata) => startOf({ metadata, turns: [] }) ?? { startedAt: arrival, startedFrom: "arrival" }),
  );
});
