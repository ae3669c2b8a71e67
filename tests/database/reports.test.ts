import { expect, test } from "vitest";
import { reportToHtml } from "@/components/report-document/to-html";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { reportCsv } from "@/lib/report/csv";
import { trustOf } from "@/lib/report/trust";
import { pinExample } from "@/lib/server/analytics/reports/change-examples";
import { editReport } from "@/lib/server/analytics/reports/edit";
import { getReport } from "@/lib/server/analytics/reports/get";
import { openShare } from "@/lib/server/analytics/reports/open-share";
import { createReport, refreshReport } from "@/lib/server/analytics/reports/save";
import { createShare, revokeShare } from "@/lib/server/analytics/reports/shares";
import { turnsBehind } from "@/lib/server/analytics/reports/turns-behind";
import { closeAudit } from "@/lib/server/audits/close";
import { listConversations } from "@/lib/server/conversations/list";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { db } from "@/lib/server/db/client";
import { startRuns } from "@/lib/server/runs/start";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { cleanBooking, echoingBooking, many, twoVariants } from "../support/conversations";
import { readAll, startAudit } from "./audit-support";
import { datasetFlagged, datasetOf, exported, newMember, newOwner, upload, work } from "./workspace";

async function reported(records = twoVariants(), choices = {}, flagsOf = undefined) {
  const owner = await newOwner();
  const dataset = await datasetFlagged(owner, records, flagsOf);
  const { id } = await createReport(owner, { datasetIds: [dataset], ...choices });
  const refreshed = async () => getReport(owner, id, (await refreshReport(owner, id)).version);
  return { owner, dataset, id, report: await getReport(owner, id), refreshed };
}

test("the defaults compare the variants, speak only of flags, and leave out what was not classified", async () => {
  const silent = { id: "silent", metadata: { variant: "baseline" }, turns: [{ speaker: "a", content: "" }] };
  const { report } = await reported([...twoVariants(), silent]);
  expect(report.answer.sentence).toBe(
    "Echoing is flagged less often in structured than in baseline; not yet checked by people.",
  );
  expect(report.data.tables[0].rows).toMatchObject([
    { group: "baseline", conversations: 40, flagged: 20, corrected: null },
    { group: "structured", conversations: 40, flagged: 2, difference: { raw: { value: -0.45 } } },
  ]);
  expect(report.data.coverage[0]).toMatchObject({ unclassified: 1 });
  expect(report.data.outcomes.map(({ value, all }) => [value, all.flagged])).toEqual([
    ["false", 0],
    ["true", 22],
  ]);
  expect(report.data.models.cells.map((row) => row.map((cell) => cell.flagged))).toEqual([
    [0, 22],
    [0, 0],
  ]);
  expect(report.data.drift[0].own[0].map(({ value }) => value)).toEqual([0, 0, 0.5]);
});

test("an audit overturns a difference that only the classifier saw, and triage changes no rate", async () => {
  const records = ["baseline", "fix"].flatMap((variant) => many(20, echoingBooking, variant, { variant }));
  const { owner, dataset, report, refreshed } = await reported(records, {}, (turn, { metadata }) =>
    metadata.variant === "fix" ? [] : (turn.labels ?? []),
  );
  expect(report.answer.sentence).toContain("flagged less often");
  const ann = await newMember(owner.workspaceId, "reviewer");
  await recordVerdict(owner, (await exported(owner, dataset))[0].turns[4].id, "echoing", { value: "no" });
  const triaged = await refreshed();
  expect(triaged.data.tables).toEqual(report.data.tables);
  expect(triaged.data.coverage[0].triage.rejected).toBe(1);

  const audit = await startAudit(owner, dataset, [ann], { size: 20 });
  await readAll(ann, audit, 15);
  expect((await refreshed()).answer.sentence).toContain("provisional");
  await readAll(ann, audit);
  const checked = await refreshed();
  expect(checked.answer.sentence).toBe(
    "There is not enough evidence that echoing differs between fix and baseline, by a blind audit.",
  );
  expect(checked.data.tables[0].rows.map(({ corrected }) => corrected.value)).toEqual([1, 1]);
});

test("an audit that was closed early is no longer provisional", async () => {
  const { owner, dataset, id, refreshed } = await reported();
  const ann = await newMember(owner.workspaceId, "reviewer");
  const audit = await startAudit(owner, dataset, [ann], { size: 20 });
  await readAll(ann, audit, 18);
  expect(trustOf((await refreshed()).data)).toMatchObject({ level: "provisional", step: "Finish the audit." });
  await closeAudit(owner, audit);
  expect((await getReport(owner, id)).isStale).toBe(true);
  const closed = await refreshed();
  expect(closed.answer.numbers).toContain("read");
  expect(await reportToHtml(closed)).toContain("closed early");
  expect(await reportToHtml(closed)).not.toContain("provisional");
});

test("an example shows a verdict given after the report was saved", async () => {
  const { owner, id, report } = await reported();
  const [{ conversationId, turn, status }] = report.examples;
  expect(status).toBe("unreviewed");
  await recordVerdict(owner, `${conversationId}-${turn}`, "echoing", { value: "yes" });
  expect((await getReport(owner, id)).examples[0].status).toBe("confirmed");
});

test("a version is frozen, its marks lead to its own turns, and it outlives its dataset", async () => {
  const { owner, dataset, id, report, refreshed } = await reported();
  const behind = (mark) => turnsBehind(owner, id, mark, { version: 1, page: 1 });
  const { example } = (await behind({ group: "baseline" })).rows.at(-1);
  await pinExample(owner, id, { ...example, pinned: true });
  await editReport(owner, id, { notes: "Ship it." });
  await upload(owner, dataset, many(5, echoingBooking, "late", { variant: "structured" }));
  await work();
  const second = await refreshed();
  expect(second).toMatchObject({ version: 2, notes: "Ship it.", data: { conversations: 85 } });
  expect(second.examples[0]).toMatchObject({ externalId: example.externalId, pinned: true });
  const marks = [
    { group: "structured" },
    { role: "customer" },
    { model: "m2" },
    { from: 5, to: 5 },
    { from: 1, to: 4 },
  ];
  expect(await Promise.all(marks.map(async (mark) => (await behind(mark)).total))).toEqual([2, 22, 0, 22, 0]);
  await deleteDataset(owner, dataset);
  expect((await getReport(owner, id, 1)).data).toEqual(report.data);
});

test("datasets scored apart are not compared until they are scored together", async () => {
  const owner = await newOwner();
  const datasetIds = [await datasetOf(owner, many(8, echoingBooking)), await datasetOf(owner, many(8, cleanBooking))];
  await db().run.updateMany({ where: { datasetId: datasetIds[0] }, data: { version: "1.older" } });
  const { id } = await createReport(owner, { datasetIds });
  expect((await getReport(owner, id)).answer.sentence).toContain("scored apart");
  await startRuns(owner, { datasetIds, classifier: "builtin-fast" });
  await work();
  await refreshReport(owner, id);
  expect((await getReport(owner, id)).data.tables[0].rows[1].difference).not.toBeNull();
});

test("a link can leave out text, expire and be revoked", async () => {
  const { owner, id } = await reported();
  const [full, bare] = [
    await createShare(owner, id, { includeText: true }),
    await createShare(owner, id, { includeText: false }),
  ];
  expect(JSON.stringify(await openShare(full.secret))).toContain("our hotel");
  expect(JSON.stringify(await openShare(bare.secret))).not.toMatch(/our hotel|baseline-echo|@example/);
  await revokeShare(owner, id, full.id);
  await db().share.update({ where: { id: bare.id }, data: { expiresAt: new Date(Date.now() - 1) } });
  expect([await openShare(full.secret), await openShare(bare.secret)]).toEqual([null, null]);
});

test("a group's name stays text in HTML and CSV, and one conversation makes a whole report", async () => {
  const { report } = await reported([echoingBooking("one", { arm: "=<script>x</script>" })], { by: "meta.arm" });
  expect(await reportToHtml(report)).not.toMatch(/<script|NaN|undefined|Infinity|https?:/);
  expect(reportCsv(report.data, "rates")[1]).toContain(",'=<script>");
});

test("search finds words in any case, takes wildcards as text, and combines with filters", async () => {
  const { owner, dataset } = await reported();
  const search = (query) => listConversations(owner, dataset, conversationQuerySchema.parse(query));
  expect(await search({ q: "CHOOSING our", "meta.variant": "structured" })).toMatchObject({
    total: 2,
    rows: [{ found: { turn: 4 } }, {}],
  });
  expect((await search({ q: "choosing%hotel" })).total).toBe(0);
});

test("the answer names a group that could not be classified", async () => {
  const silent = (id) => ({ id, metadata: { variant: "fix" }, turns: [{ speaker: "a", content: "" }] });
  const { report } = await reported([...many(4, echoingBooking, "e", { variant: "baseline" }), ...many(4, silent)]);
  expect(report.answer.sentence).toContain("100% of conversations in baseline");
  expect(report.answer.detail).toContain("4 of 4 conversations in fix could not be classified.");
});

test("agents on one model count apart, and rewards are split where they differ", async () => {
  const records = many(20, echoingBooking).map((record, place) => ({
    ...record,
    metadata: { reward: Math.min(1, place / 8) },
    agents: record.agents.map((agent) => ({ ...agent, model: "m" })),
  }));
  const { data } = (await reported(records)).report;
  expect(data.models.cells).toMatchObject([[{ flagged: 20, conversations: 40 }]]);
  expect(data.outcomes.map(({ value, all }) => [value, all.conversations])).toEqual([
    ["1", 12],
    ["under 1", 8],
  ]);
});
