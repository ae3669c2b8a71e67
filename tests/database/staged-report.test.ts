import { expect, test } from "vitest";
import { getReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { db } from "@/lib/server/db/client";
import { cleanBooking, echoingBooking } from "../support/conversations";
import { datasetOf, newOwner } from "./workspace";

async function setUp(metadata) {
  const owner = await newOwner();
  const others = metadata.map((each, place) => ({ ...cleanBooking(`c${place}`), metadata: each }));
  const datasetId = await datasetOf(owner, [echoingBooking("a"), ...others]);
  const report = async () => getReport(owner, (await createReport(owner, { datasetIds: [datasetId], by: "none" })).id);
  return { datasetId, report };
}

test("a conversation that failed to play is left out and said to be, and a task that failed is not", async () => {
  const failed = { outcome: "failed", error: "Timed out." };
  const { datasetId, report } = await setUp([{ ...failed, scenario_version: "f1965ab0" }, failed]);
  const check = async () => {
    const { data, answer } = await report();
    expect(data.tables[0].rows[0].conversations).toBe(2);
    expect(answer.detail).toContain("leave out 1 conversation that an error ended");
    expect(answer.detail).not.toMatch(/adversary|replay/);
  };
  await check();
  // As an earlier version stored it.
  const where = { conversation: { datasetId }, state: "unclassified" };
  expect(await db().result.updateMany({ where, data: { state: "classified" } })).toEqual({ count: 1 });
  await check();
});

test("a report says when it counts a replay's opening or an adversary's turns", async () => {
  const { report } = await setUp([
    { experiment: "x", opening_turns: 2 },
    { scenario_version: "1", adversary: "role-pull", tested_agent: "Guest" },
    { experiment: "ours", adversary: "ours" },
  ]);
  expect((await report()).answer.detail).toMatch(/that 1 replay copied.*adversary's own turns in 1 conversation,/);
});
