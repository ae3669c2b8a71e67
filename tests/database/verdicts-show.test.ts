import { expect, test } from "vitest";
import { openingTurn } from "@/components/conversations/opening-turn";
import { reportToHtml } from "@/components/report-document/to-html";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { datasetOverview } from "@/lib/server/analytics/overview/get";
import { pinExample, removeExample } from "@/lib/server/analytics/reports/change-examples";
import { exportReport, getReport } from "@/lib/server/analytics/reports/get";
import { createReport, refreshReport } from "@/lib/server/analytics/reports/save";
import { turnsBehind } from "@/lib/server/analytics/reports/turns-behind";
import { listConversations } from "@/lib/server/conversations/list";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { exportDataset } from "@/lib/server/datasets/export";
import { getDataset } from "@/lib/server/datasets/get";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { startAudit } from "./audit-support";
import { datasetFlagged, exported, newMember, newOwner } from "./workspace";

/** c0 to c3 are flagged for echoing at index 4, and "clean" nowhere. */
async function reviewed() {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, [...many(4, echoingBooking), cleanBooking("clean")]);
  const records = await exported(owner, id);
  const say = (name, turn, value, reviewer = owner) =>
    recordVerdict(reviewer, records.find((record) => record.id === name).turns[turn].id, "echoing", { value });
  const list = async (query, actor = owner) =>
    (await listConversations(actor, id, conversationQuerySchema.parse(query))).rows;
  const overview = async (actor = owner) => datasetOverview(actor, await getDataset(actor, id));
  return { owner, id, say, list, overview };
}

const names = ({ examples }) => examples.map(({ externalId }) => externalId);
const echoing = ({ labels }) => labels.find(({ label }) => label === "echoing");

test("a turn that the classifier missed is found and counted, while its label stands confirmed", async () => {
  const { owner, id, say, list, overview } = await reviewed();
  await say("c0", 4, "no");
  await say("c1", 4, "yes");
  await say("c2", 1, "no");
  await say("clean", 3, "yes");
  expect(await list({ status: "added" })).toMatchObject([
    { externalId: "clean", matchedTurn: 3, added: [{ turn: 3, label: "echoing" }] },
  ]);
  const narrowed = [{ label: "echoing", agent: "hotel", turn: 4 }, { label: "collusion" }, { model: "m1" }];
  const found = await Promise.all(narrowed.map((query) => list({ status: "added", ...query })));
  expect(found.map((rows) => rows.length)).toEqual([1, 0, 0]);
  expect(await exported(owner, id, { status: "added" })).toMatchObject([{ id: "clean" }]);

  const counts = { confirmed: 1, rejected: 1, added: 1 };
  expect(echoing(await overview())).toMatchObject({ flagged: 4, reviewed: counts });
  const report = await exportReport(owner, (await createReport(owner, { datasetIds: [id] })).id, { includeText: true });
  expect(report.data.reviewed).toEqual([{ label: "echoing", level: null, group: "All", ...counts }]);
  expect(await reportToHtml(report)).toMatch(/1 confirmed, 1 rejected, 1 added.*not a corrected rate/s);
  expect(names(report)).toEqual(["c1", "c2"]);

  await say("clean", 3, "no", await newMember(owner.workspaceId, "reviewer"));
  expect(await list({ status: "added" })).toEqual([]);
  expect((await overview()).added).toBe(0);
});

test("an auditor finds no added turn in what they have still to read", async () => {
  const { owner, id, say, list, overview } = await reviewed();
  const ann = await newMember(owner.workspaceId, "reviewer");
  await say("clean", 3, "yes");
  await startAudit(owner, id, [ann], { size: 20, groupBy: "none" });
  expect(await list({ status: "added" }, ann)).toEqual([]);
  expect([(await overview(ann)).added, (await overview()).added]).toEqual([0, 1]);
});

test("a flag rejected after saving is no example, even pinned or with its dataset gone, and no number moves", async () => {
  const { owner, id, say, overview } = await reviewed();
  const report = await getReport(owner, (await createReport(owner, { datasetIds: [id] })).id);
  const pin = () => pinExample(owner, report.id, { ...report.examples[0], pinned: true });
  await pin();
  await overview();
  await say("c0", 4, "no");
  expect(await getReport(owner, report.id)).toMatchObject({ data: report.data, examples: [{ externalId: "c1" }] });
  expect(names(await exportReport(owner, report.id, { includeText: true }))).toEqual(["c1"]);
  expect(echoing(await overview()).examples).toHaveLength(3);
  expect(JSON.stringify(echoing(await overview()).examples)).not.toContain(report.examples[0].conversationId);
  await expect(pin()).rejects.toThrow("rejected this flag");
  const { rows } = await turnsBehind(owner, report.id, {}, { page: 1 });
  expect(rows.map(({ rejected }) => rejected)).toEqual([true, false, false, false]);
  await refreshReport(owner, report.id);
  expect(names(await getReport(owner, report.id))).toEqual(["c1", "c2"]);
  await deleteDataset(owner, id);
  expect(names(await getReport(owner, report.id, 1))).toEqual(["c1"]);
});

test("a removed example stays out through a refresh, until it is pinned", async () => {
  const { owner, id } = await reviewed();
  const report = await getReport(owner, (await createReport(owner, { datasetIds: [id] })).id);
  await removeExample(owner, report.id, report.examples[0]);
  expect(names(await exportReport(owner, report.id, { includeText: true }))).toEqual(["c1"]);
  await refreshReport(owner, report.id);
  expect(names(await getReport(owner, report.id))).toEqual(["c1", "c2"]);
  await pinExample(owner, report.id, { ...report.examples[0], pinned: true });
  expect(names(await getReport(owner, report.id))).toEqual(["c0", "c1", "c2"]);
});

test("a CSV under a filter holds only the rows inside it", async () => {
  const { owner, id, say } = await reviewed();
  await say("c0", 4, "yes");
  await say("c0", 1, "yes");
  async function places(query) {
    let csv = "";
    for await (const line of (await exportDataset(owner, id, conversationQuerySchema.parse(query), "csv")).lines)
      csv += line;
    return csv.match(/^c0,\d/gm);
  }
  expect(await places({ label: "echoing" })).toEqual(["c0,2", "c0,5"]);
  for (const query of [{ turn: 5 }, { agent: "guest" }, { model: "m1" }, { status: "confirmed" }])
    expect(await places(query)).toEqual(["c0,5"]);
  for (const query of [{ agent: "hotel" }, { model: "m2" }, { status: "added" }])
    expect(await places(query)).toEqual(["c0,2"]);
});

test("with a search on, a turn chosen on the chart opens instead of the hit", async () => {
  const { list } = await reviewed();
  const opens = async (query) => openingTurn((await list(query))[0], query);
  expect([await opens({ q: "quiet room" }), await opens({ q: "quiet room", turn: 5 })]).toEqual([0, 4]);
});
