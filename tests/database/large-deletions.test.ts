import { expect, test } from "vitest";
import { reportRequestSchema } from "@/lib/api/routes/reports";
import { getReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { createAudit } from "@/lib/server/audits/create";
import { getConversation } from "@/lib/server/conversations/get";
import { quoteTurns } from "@/lib/server/conversations/quote";
import { createDataset } from "@/lib/server/datasets/create";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { exportDataset } from "@/lib/server/datasets/export";
import { getDataset } from "@/lib/server/datasets/get";
import { listDatasets } from "@/lib/server/datasets/list";
import { purgeNextDataset } from "@/lib/server/datasets/purge";
import { db } from "@/lib/server/db/client";
import { importNextFile } from "@/lib/server/imports/process";
import { undoImport } from "@/lib/server/imports/undo";
import { continueNextUndo, undoSome } from "@/lib/server/imports/undo-steps";
import { appendTurns } from "@/lib/server/live/append";
import { liveImportId } from "@/lib/server/query/live-import";
import { NO_FILTER } from "@/lib/server/query/selection";
import { classifyNextBatch } from "@/lib/server/runs/classify";
import { prepareNextRun } from "@/lib/server/runs/prepare";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { turnId } from "@/lib/transcript/turn-id";
import { many } from "../support/conversations";
import { startAudit } from "./audit-support";
import { datasetFlagged, newOwner, upload } from "./workspace";

const talk = (id) => ({
  id,
  turns: [
    { speaker: "a", content: `Hello, this is ${id}.` },
    { speaker: "b", content: "Good morning." },
  ],
});
/** Three batches. */
const TALKS = many(450, talk);
const stored = (datasetId) => db().conversation.count({ where: { datasetId } });

async function imported(owner, ...files) {
  const { id } = await createDataset(owner, { name: "Logs" });
  const imports = [];
  for (const records of files) {
    imports.push((await upload(owner, id, records)).id);
    await importNextFile();
  }
  return { id, imports };
}

test("a large dataset vanishes at once, gets no more work, and is removed a batch at a time", async () => {
  const owner = await newOwner();
  const { id } = await imported(owner, TALKS);
  await upload(owner, id, many(2, talk, "later"));
  const last = await db().conversation.findFirstOrThrow({ where: { datasetId: id }, orderBy: { position: "desc" } });
  const quotes = () => quoteTurns([{ conversation: last.id, turn: 0 }]);
  expect(await quotes()).toHaveLength(1);
  await deleteDataset(owner, id);

  expect(await stored(id)).toBe(250);
  expect(await listDatasets(owner)).toEqual([]);
  await expect(getDataset(owner, id)).rejects.toMatchObject({ code: "not_found" });
  await expect(getConversation(owner, id, last.id)).rejects.toMatchObject({ code: "not_found" });
  expect(await quotes()).toEqual([]);
  expect([await importNextFile(), await prepareNextRun(), await classifyNextBatch()]).toEqual([false, false, false]);

  await purgeNextDataset();
  expect(await stored(id)).toBe(50);
  await purgeNextDataset();
  expect(await db().dataset.count({ where: { id } })).toBe(0);
  expect(await purgeNextDataset()).toBe(false);
});

test("an export whose dataset is deleted midway fails, and does not end as if whole", async () => {
  const owner = await newOwner();
  const { id } = await imported(owner, TALKS);
  const { lines } = await exportDataset(owner, id, NO_FILTER);
  await lines.next();
  await deleteDataset(owner, id);
  const readOn = async () => {
    while (!(await lines.next()).done);
  };
  await expect(readOn()).rejects.toMatchObject({ code: "not_found" });
  while (await purgeNextDataset());
});

test("an audit of a large dataset goes with it at once", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, TALKS);
  const auditId = await startAudit(owner, id, [owner], { size: 20, groupBy: "dataset" });
  await deleteDataset(owner, id);
  expect(await db().audit.count({ where: { id: auditId } })).toBe(0);
  while (await purgeNextDataset());
});

test("a report stops linking to a large dataset as soon as that is deleted", async () => {
  const owner = await newOwner();
  const late = (id) => ({ id, turns: talk(id).turns.map((turn) => ({ ...turn, labels: ["echoing"] })) });
  const id = await datasetFlagged(owner, [...TALKS, ...many(2, late, "late")]);
  const report = await createReport(owner, reportRequestSchema.parse({ datasetIds: [id] }));
  const linked = async () => Object.keys((await getReport(owner, report.id)).exampleSources);
  expect(await linked()).toHaveLength(2);
  await deleteDataset(owner, id);
  expect(await linked()).toEqual([]);
  while (await purgeNextDataset());
});

test("a large import is undone in steps, and what another import holds passes to it", async () => {
  const owner = await newOwner();
  const { id, imports } = await imported(owner, TALKS, TALKS.slice(150, 400));
  await undoImport(owner, id, imports[0], { withVerdicts: false });
  expect((await getDataset(owner, id)).imports).toMatchObject([{ added: 250, duplicates: 0, turns: 500 }]);
  expect(await stored(id)).toBe(250);
});

test("while an import is being undone, nothing is taken that it would then delete", async () => {
  const owner = await newOwner();
  const { id, imports } = await imported(owner, TALKS.slice(0, 2), TALKS.slice(0, 3));
  const send = (conversation) => appendTurns(owner, id, { conversation, turns: talk(conversation).turns });
  await send("live");
  const where = { id: { in: [imports[0], liveImportId(id)] } };
  await db().import.updateMany({ where, data: { undoingAt: new Date() } });
  const shared = await db().conversation.findFirstOrThrow({ where: { importId: imports[0] } });

  await expect(undoImport(owner, id, imports[1], { withVerdicts: false })).rejects.toThrow("Another import");
  await expect(send("later")).rejects.toMatchObject({ code: "unavailable" });
  await expect(recordVerdict(owner, turnId(shared.id, 0), "echoing", { value: "yes" })).rejects.toThrow("being undone");
  await deleteDataset(owner, id);
});

test("the worker finishes an undo whose request died, and until then no audit can draw from it", async () => {
  const owner = await newOwner();
  const { id, imports } = await imported(owner, TALKS, many(3, talk, "other"));
  const markAt = (undoingAt) => db().import.update({ where: { id: imports[0] }, data: { undoingAt } });
  await markAt(new Date());
  await db().$transaction((tx) => undoSome(tx, id, imports[0]));
  expect(await continueNextUndo()).toBe(false);
  await expect(createAudit(owner, { datasetIds: [id] })).rejects.toThrow("being undone");

  await markAt(new Date(0));
  while (await continueNextUndo());
  expect((await getDataset(owner, id)).imports).toMatchObject([{ id: imports[1], added: 3 }]);
  expect(await stored(id)).toBe(3);
});
