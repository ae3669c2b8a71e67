import { range } from "d3-array";
import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { trendRoutes } from "@/lib/api/routes/trends";
import { datasetTrend, labelTrend } from "@/lib/server/analytics/trends/get";
import { listConversations } from "@/lib/server/conversations/list";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { startAudit } from "./audit-support";
import { datasetFlagged, newMember, newOwner } from "./workspace";

const { query: schema } = trendRoutes["GET /api/v1/datasets/{id}/trend"];
const HOUR = 3_600_000;

/** Every 2.5 hours over the weekend on which Europe's clocks go forward. The model and the prompt change on the way. */
const RECORDS = range(48).map((place) => {
  const time = new Date(Date.UTC(2026, 2, 27) + place * 2.5 * HOUR).toISOString();
  const agents = [
    { name: "buyer", model: place < 20 ? "m1" : "m2", instructions: `Buy item ${place}.` },
    { name: `seller ${place % 7}`, model: "m0" },
    { name: "silent", model: "m9" },
  ];
  const turns = [
    { speaker: "buyer", content: `Offer ${place}.`, time, labels: place % 3 ? [] : ["echoing"] },
    { speaker: agents[1].name, content: "No.", labels: place % 4 ? ["role_flip"] : ["echoing"] },
  ];
  return { id: `c${place}`, metadata: { prompt_version: place < 30 ? "v1" : "v2", arm: place % 2 }, agents, turns };
});

async function setUp(records = RECORDS) {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, records);
  const trend = async (query = {}) =>
    labelTrend(owner, await getDataset(owner, id), schema.parse({ label: "echoing", ...query }));
  return { owner, id, trend };
}

test("each day matches a recount by the zone's own calendar", async () => {
  const { trend } = await setUp();
  for (const zone of [undefined, "Europe/Paris", "Asia/Kolkata", "America/St_Johns"]) {
    const dayOf = (time) => new Date(time).toLocaleDateString("sv", { timeZone: zone ?? "UTC" });
    const days = [...new Set(RECORDS.map(({ turns }) => dayOf(turns[0].time)))].map((day) => {
      const own = RECORDS.filter(({ turns }) => dayOf(turns[0].time) === day);
      return [day, own.length, own.filter(({ turns }) => turns.some(({ labels }) => labels[0] === "echoing")).length];
    });
    const { points } = await trend({ zone });
    expect(points.map(({ start, conversations, flagged }) => [dayOf(start), conversations, flagged])).toEqual(days);
  }
  const [first] = (await trend()).points;
  expect(first).toMatchObject({ start: "2026-03-27T00:00:00.000Z", conversations: 10, flagged: 6, rate: 0.6 });
  expect([first.low, first.high]).toEqual([expect.closeTo(0.3127, 4), expect.closeTo(0.8318, 4)]);
  expect((await trend({ step: "week", zone: "Europe/Paris" })).points.map(({ start }) => start)).toEqual([
    "2026-03-22T23:00:00.000Z",
    "2026-03-29T22:00:00.000Z",
  ]);
});

test("a stray date makes one point, and what is not classified makes none", async () => {
  const { id, trend } = await setUp(RECORDS.slice(0, 3));
  await db().conversation.updateMany({ where: { datasetId: id, externalId: "c0" }, data: { startedAt: new Date(0) } });
  await db().result.updateMany({
    where: { conversation: { datasetId: id, externalId: "c1" } },
    data: { state: "failed" },
  });
  expect((await trend({ step: "hour" })).points.map(({ start }) => start)).toEqual([
    "1970-01-01T00:00:00.000Z",
    "2026-03-27T05:00:00.000Z",
  ]);
  expect(await trend({ from: "2030-01-01", split: "model" })).toEqual({ points: [], lines: [], earlier: 0 });
  await expect(trend({ label: "ecoing" })).rejects.toThrow(/not scored for "ecoing". Use one of .*echoing/);
  await expect(trend({ zone: "Mars/Olympus" })).rejects.toThrow(/Name a time zone/);
  await expect(trend({ step: "month" })).rejects.toThrow(/hour/);
});

test("a point's filter finds exactly its flagged conversations", async () => {
  const { owner, id, trend } = await setUp();
  for (const [filter, names, total] of [
    [{ split: "model" }, ["m0", "m1", "m2"], 96],
    [{ split: "agent" }, ["buyer", "seller 0", "seller 1", "seller 2", null], 96],
    [{ split: "meta.arm", agent: "buyer" }, ["0", "1"], 48],
  ]) {
    const { lines } = await trend({ ...filter, step: "week" });
    expect(new Set(lines.map(({ name }) => name))).toEqual(new Set(names));
    expect(lines.flatMap(({ points }) => points).reduce((all, each) => all + each.conversations, 0)).toBe(total);
    for (const { name, points } of lines) {
      const line = name ? { line: name } : { otherThan: JSON.stringify(names.filter(Boolean)) };
      for (const { start, end, flagged } of points) {
        const query = conversationQuerySchema.parse({
          ...filter,
          ...line,
          label: "echoing",
          during: `${start}/${end}`,
        });
        expect((await listConversations(owner, id, query)).total).toBe(flagged);
      }
    }
  }
});

test("the page follows the filter's dates, and marks changes but not what always varies", async () => {
  const { owner, id } = await setUp();
  const view = async (filter) =>
    datasetTrend(owner, await getDataset(owner, id), conversationQuerySchema.parse(filter), {
      label: "echoing",
      keys: ["arm", "prompt_version"],
    });
  expect(await view({})).toMatchObject({
    step: "day",
    byArrival: 0,
    settings: [
      { kind: "model", changes: [{ at: 2, began: ["m2"], ended: ["m1"] }] },
      { kind: "metadata", key: "prompt_version", changes: [{ at: 3, began: ["v2"], ended: ["v1"] }] },
      { kind: "instructions", changes: null },
    ],
  });
  const { step, classified, steps } = await view({ from: "2026-03-31", zone: "Asia/Kolkata" });
  expect([step, classified, steps[0].start]).toEqual(["hour", 11, Date.parse("2026-03-30T20:30:00Z")]);
});

test("what a reviewer must read blind is in none of their points", async () => {
  const { owner, id, trend } = await setUp(RECORDS.slice(0, 10));
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  await startAudit(owner, id, [reviewer], { groupBy: "none", size: 4 });
  const query = schema.parse({ label: "echoing", split: "agent" });
  const { points, lines } = await labelTrend(reviewer, await getDataset(reviewer, id), query);
  const buyer = lines.find(({ name }) => name === "buyer");
  expect([points, buyer.points, (await trend()).points].map(([day]) => day.conversations)).toEqual([6, 6, 10]);
});
