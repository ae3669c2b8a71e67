import { expect, test } from "vitest";
import { auditSchema } from "@/lib/api/routes/audits";
import { judgeRunSchema } from "@/lib/api/routes/judge";
import { labelSaveSchema } from "@/lib/api/routes/labels";
import { definitionRemarks } from "@/lib/report/definitions";
import { datasetQuality } from "@/lib/server/analytics/quality/get";
import { getReport } from "@/lib/server/analytics/reports/get";
import { openShare } from "@/lib/server/analytics/reports/open-share";
import { createReport } from "@/lib/server/analytics/reports/save";
import { createShare } from "@/lib/server/analytics/reports/shares";
import { createAudit } from "@/lib/server/audits/create";
import { planAudit } from "@/lib/server/audits/plan";
import { editDataset } from "@/lib/server/datasets/edit";
import { db } from "@/lib/server/db/client";
import { startJudgeRun } from "@/lib/server/judge/control";
import { judgeNextBatch } from "@/lib/server/judge/work";
import { definitionsOfAudit, definitionsOfRun } from "@/lib/server/labels/definitions";
import { listLabels, listLabelVersions } from "@/lib/server/labels/list";
import { changeLabel, saveLabel } from "@/lib/server/labels/save";
import { compareRuns } from "@/lib/server/runs/compare";
import { startEndpoint } from "../support/endpoint";
import { judgeRefunds, refundTalks } from "../support/refunds";
import { setDefaultModel } from "./default-model";
import { apply, REFUND, teachRefunds, untaught } from "./tuning-support";
import { datasetFlagged, newOwner } from "./workspace";

const save = (actor, draft) =>
  saveLabel(actor, labelSaveSchema.parse({ name: "Refund", definition: "Old.", ...draft }));
const OLD = { id: REFUND, version: 1, definition: "Old.", newerVersion: 2 };

/** A dataset whose main run is a judge's, under the label's first version. */
async function judged() {
  const endpoint = Object.assign(await startEndpoint(), { answer: judgeRefunds });
  setDefaultModel(endpoint);
  const owner = await newOwner();
  await save(owner);
  const judge = async (datasetId) => {
    const { id } = await startJudgeRun(owner, datasetId, judgeRunSchema.parse({ labels: [REFUND] }));
    while (await judgeNextBatch());
    await editDataset(owner, datasetId, { runId: id });
    return id;
  };
  const audit = (datasetIds) =>
    createAudit(owner, auditSchema.parse({ datasetIds, labels: [REFUND], reviewerIds: [owner.userId], size: 6 }));
  const report = async (datasetIds) => getReport(owner, (await createReport(owner, { datasetIds })).id);
  const id = await datasetFlagged(owner, refundTalks(6));
  return { owner, id, judge, audit, report, runId: await judge(id) };
}

test("runs, reports, shared reports and audits keep the definition of their flags", async () => {
  const { owner, id, runId, audit, report } = await judged();
  const early = await report([id]);
  expect(early.data.provenance.labels[0].newerVersion).toBeUndefined();
  await save(owner, { definition: "New." });

  expect(await definitionsOfRun(owner, runId)).toMatchObject([OLD]);
  const late = await report([id]);
  const { secret } = await createShare(owner, early.id, { includeText: false });
  for (const { data } of [late, await getReport(owner, early.id), await openShare(secret)])
    expect(data.provenance).toMatchObject({ definition: "Old.", labels: [OLD] });

  // As the release saved it: the definition of that day, and no version.
  await db()
    .$executeRaw`UPDATE "ReportVersion" SET data = jsonb_set(data #- '{provenance,labels}', '{provenance,definition}', '"New."')
    WHERE "reportId" = ${late.id}`;
  expect((await getReport(owner, late.id)).data.provenance).toMatchObject({ definition: "Old.", labels: [OLD] });
  expect(await definitionsOfAudit(owner, (await audit([id])).id)).toMatchObject([OLD]);
});

test("a tuned run keeps the definition that it was taught under", async () => {
  const { owner, id } = await untaught();
  await teachRefunds(owner, id);
  await save(owner, { definition: "New." });
  const run = await apply(owner, [id]);
  expect(await definitionsOfRun(owner, run.id)).toMatchObject([{ version: 1, newerVersion: 2 }]);
});

test("numbers made under different definitions are not compared in silence", async () => {
  const { owner, id, runId, judge, audit, report } = await judged();
  await save(owner, { definition: "New." });
  const other = await datasetFlagged(owner, refundTalks(6, 6));
  await judge(other);
  const { comparable, labels } = (await report([id, other])).data.provenance;
  expect([comparable, ...labels.map(({ definition }) => definition)]).toEqual([false, "Old.", "New."]);
  expect(definitionRemarks(labels[1], labels)).toContain("cannot be compared");
  await expect(audit([id, other])).rejects.toThrow("different definitions of “Refund”");

  const { id: auditId } = await audit([id]);
  await db().auditItem.updateMany({ where: { auditId }, data: { submittedAt: new Date() } });
  const b = await judge(id);
  expect((await compareRuns(owner, id, { a: runId, b, page: 1 })).redefined).toEqual([REFUND]);
  const redefined = await report([id]);
  expect(redefined.answer.checked).toBe(false);
  expect(redefined.data.provenance.labels).toMatchObject([{ version: 2, auditVersion: 1 }]);
  expect(await datasetQuality(owner, id)).toMatchObject([{ auditVersion: 1, accuracy: { audit: null } }]);
});

test("a new label cannot take a name in use, and saving by name still adds a version", async () => {
  const owner = await newOwner();
  const tries = await Promise.allSettled(["Refund", "Refund"].map((name) => save(owner, { name, isNew: true })));
  expect(tries.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await expect(save(owner, { name: "REFUND", isNew: true })).rejects.toThrow(`“Refund” (${REFUND})`);
  await expect(save(owner, { name: "role  FLIP", isNew: true })).rejects.toThrow("The catalogue has");
  expect(await save(owner, { name: "refund" })).toEqual({ id: REFUND, version: 2 });
});

test("a renamed label keeps its id, versions and numbers, and frees its name", async () => {
  const { owner, id, runId, report } = await judged();
  await changeLabel(owner, REFUND, { name: "Money back" });
  expect(await listLabelVersions(owner)).toMatchObject([{ id: REFUND, name: "Money back", version: 1 }]);
  expect(await definitionsOfRun(owner, runId)).toMatchObject([{ name: "Money back", newerVersion: undefined }]);
  expect((await report([id])).title).toMatch(/^Money back in /);
  expect(await save(owner, { name: "money back" })).toEqual({ id: REFUND, version: 2 });
  expect(await save(owner, { isNew: true })).toEqual({ id: "custom_Refund_2", version: 1 });
  expect(await save(owner, { id: REFUND })).toEqual({ id: REFUND, version: 3 });
  await expect(changeLabel(owner, REFUND, { name: "refund" })).rejects.toThrow("already has a label");
  await expect(changeLabel(owner, "echoing", { retired: true })).rejects.toThrow("no such label of its own");
});

test("no new run or audit takes a retired label, its numbers still show, and it can be brought back", async () => {
  const { owner, id, judge, audit, report } = await judged();
  await changeLabel(owner, REFUND, { retired: true });
  await save(owner);
  expect((await listLabels(owner)).at(-1)).toMatchObject({ version: 2, retired: true });
  await expect(judge(id)).rejects.toThrow("is retired");
  await expect(audit([id])).rejects.toThrow("is retired");
  expect((await planAudit(owner, { datasetIds: [id] })).scored).toEqual([]);
  expect((await report([id])).data.tables[0].rows.some(({ flagged }) => flagged > 0)).toBe(true);
  await changeLabel(owner, REFUND, { retired: false });
  expect((await planAudit(owner, { datasetIds: [id] })).scored).toEqual([REFUND]);
});
