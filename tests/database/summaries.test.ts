import { serialize } from "node:v8";
import { expect, onTestFinished, test, vi } from "vitest";
import { driftLines } from "@/lib/server/analytics/drift/get";
import { datasetFindings } from "@/lib/server/analytics/findings/get";
import { getHome } from "@/lib/server/analytics/home/get";
import { datasetRates } from "@/lib/server/analytics/overview/rates";
import { askForMissingSummaries } from "@/lib/server/analytics/overview/stored";
import { summariseNextDataset } from "@/lib/server/analytics/summarise";
import { whyItHappens } from "@/lib/server/analytics/why/get";
import { createDataset } from "@/lib/server/datasets/create";
import { getDataset } from "@/lib/server/datasets/get";
import { listDatasets } from "@/lib/server/datasets/list";
import { db } from "@/lib/server/db/client";
import { undoImport } from "@/lib/server/imports/undo";
import { NO_FILTER } from "@/lib/server/query/selection";
import { foldTallies } from "@/lib/server/tallies/fold";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { startAudit } from "./audit-support";
import { datasetFlagged, exported, newMember, newOwner, upload } from "./workspace";

const BOOKINGS = [...many(3, echoingBooking, "hit"), ...many(5, cleanBooking, "clean")];

/** What a worker does once the dataset has been quiet for long enough. */
async function rest(id) {
  await foldTallies();
  const past = new Date(0);
  await db().summarising.updateMany({ where: { id, dueAt: { not: null } }, data: { dueAt: past, restsUntil: past } });
  await summariseNextDataset();
}

async function restedDataset() {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, BOOKINGS);
  await rest(id);
  return { owner, id, stored: () => db().summary.findMany({ where: { datasetId: id }, orderBy: { key: "asc" } }) };
}

async function firstView(actor, dataset) {
  return {
    rates: await datasetRates(actor, dataset),
    findings: await datasetFindings(actor, dataset),
    drift: await driftLines(actor, dataset, NO_FILTER, "echoing"),
    why: await whyItHappens(actor, dataset, NO_FILTER, "echoing"),
  };
}

const memories = vi.hoisted(() => []);
vi.mock("lru-cache", async (original) => ({
  LRUCache: class extends (await original()).LRUCache {
    constructor(options) {
      super(options);
      memories.push(this);
    }
  },
}));

async function viewInNewProcess(actor, id) {
  for (const memory of memories) memory.clear();
  return firstView(actor, await getDataset(actor, id));
}

test("the worker stores all that a first view needs, and it equals what the live queries give", async () => {
  const { owner, id, stored } = await restedDataset();
  const live = async () => firstView(owner, { ...(await getDataset(owner, id)), hidden: 1 });
  const made = await stored();
  expect(made).toHaveLength(4);
  expect(await db().summarising.findUnique({ where: { id } })).toMatchObject({ dueAt: null, leaseId: null });
  expect(await viewInNewProcess(owner, id)).toEqual(await live());
  expect(await stored()).toEqual(made);

  await recordVerdict(owner, (await exported(owner, id))[0].turns[4].id, "echoing", { value: "no" });
  await rest(id);
  const remade = await stored();
  const view = await viewInNewProcess(owner, id);
  expect([view.why.flags, view.rates.statuses.rejected]).toEqual([2, 1]);
  expect(view).toEqual(await live());
  expect(await stored()).toEqual(remade);
});

test("someone with conversations to read blind is given no stored summary or tally", async () => {
  const { owner, id, stored } = await restedDataset();
  const made = await stored();
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  await startAudit(owner, id, [reviewer], { size: 8, groupBy: "none" });
  expect(await viewInNewProcess(reviewer, id)).toMatchObject({
    rates: { classified: 0 },
    drift: [],
    why: { flags: 0 },
  });
  expect(await stored()).toEqual(made);
});

test("summaries outlive neither the code that made them nor the text that they quote", async () => {
  const { owner, id, stored } = await restedDataset();
  const view = await viewInNewProcess(owner, id);
  const outdate = () =>
    db().summary.updateMany({ where: { datasetId: id }, data: { code: "old", data: serialize(0) } });
  await outdate();
  expect(await viewInNewProcess(owner, id)).toEqual(view);

  await outdate();
  for (const memory of memories) memory.clear();
  await askForMissingSummaries();
  await rest(id);
  expect((await stored()).filter(({ code }) => code !== "old")).toHaveLength(4);

  await undoImport(owner, id, (await getDataset(owner, id)).imports[0].id, {});
  expect(await stored()).toEqual([]);
});

test("a dataset that is not at rest stays due", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, BOOKINGS);
  await upload(owner, id, [cleanBooking("late")]);
  await rest(id);
  expect(await db().summary.count({ where: { datasetId: id } })).toBe(0);
  expect((await db().summarising.findUnique({ where: { id } })).dueAt.getTime()).toBeGreaterThan(0);
});

test("the list and home make as many queries for four datasets as for one", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, BOOKINGS);
  const query = vi.spyOn((await import("pg")).Client.prototype, "query");
  onTestFinished(() => query.mockRestore());
  const countQueries = async () => {
    query.mockClear();
    await listDatasets(owner);
    await getHome(owner);
    return query.mock.calls.filter(([asked]) => /"Dataset"|"Run"|"Import"|"Tally"/.test(asked.text ?? "")).length;
  };
  const forOne = await countQueries();
  expect(forOne).toBeGreaterThan(0);
  for (const name of ["b", "c", "d"]) await createDataset(owner, { name });
  expect(await countQueries()).toBe(forOne);
  expect((await listDatasets(owner)).at(-1)).toEqual(await getDataset(owner, id));
});
