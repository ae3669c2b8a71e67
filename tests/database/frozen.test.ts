import { expect, test } from "vitest";
import { getReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { turnsBehind } from "@/lib/server/analytics/reports/turns-behind";
import { checkedRates } from "@/lib/server/audits/checked-rates";
import { getAudit } from "@/lib/server/audits/get";
import { nextReadings } from "@/lib/server/audits/readings";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { previewUndo } from "@/lib/server/imports/undo";
import { appendTurns } from "@/lib/server/live/append";
import { echoingBooking, many } from "../support/conversations";
import { readAll, startAudit } from "./audit-support";
import { datasetOf, exported, newMember, newOwner, upload, work } from "./workspace";

const opening = (id, metadata) => ({ ...echoingBooking(id, metadata), turns: echoingBooking(id).turns.slice(0, -2) });
const records = [...many(4, echoingBooking, "hit", { variant: "a" }), ...many(8, opening, "late", { variant: "a" })];
/** The same eight, which now echo and have moved to another group. */
const longer = many(8, echoingBooking, "late", { variant: "b" });
const flagged = async (actor, id) => (await exported(actor, id, { label: "echoing" })).length;

test("an audit reads, weighs and hides conversations as they stood at the draw", async () => {
  const owner = await newOwner();
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  const id = await datasetOf(owner, records);
  const auditId = await startAudit(owner, id, [reviewer], { size: 8 });
  const { strata } = await getAudit(owner, auditId);
  const readings = await nextReadings(reviewer, auditId);

  const file = await upload(owner, id, longer);
  await work();
  expect(await flagged(owner, id)).toBe(12);
  expect(await nextReadings(reviewer, auditId)).toEqual(readings);
  expect((await getAudit(owner, auditId)).strata).toEqual(strata);
  expect(await exported(reviewer, id)).toHaveLength(4);
  const elsewhere = await datasetOf(owner, longer);
  const idsIn = async (dataset) => (await exported(reviewer, dataset)).map((record) => record.id);
  expect(await idsIn(elsewhere)).toEqual((await idsIn(id)).filter((name) => name.startsWith("late")));

  await readAll(reviewer, auditId);
  const [checked] = await checkedRates(owner, await getDataset(owner, id));
  expect(checked).toMatchObject({ conversations: 12, counted: 8, grownSince: 8, addedSince: 0 });
  expect(checked.rates[0].rate.value).toBeCloseTo(4 / 12);
  expect(await previewUndo(owner, id, file.id)).toMatchObject({ shortened: 8, verdicts: 0, audited: false });
  const later = await startAudit(owner, id, [owner], { size: 12 });
  expect((await previewUndo(owner, id, file.id)).audited).toBe(true);
  expect(await db().auditItem.count({ where: { auditId: later, turnCount: longer[0].turns.length } })).toBe(12);
});

test("each saved report leads to the flags that it counted, also of turns that were still waiting", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, records);
  const save = async () => (await createReport(owner, { datasetIds: [id], by: "meta.variant", primary: "echoing" })).id;
  const behind = async (report, group) => (await turnsBehind(owner, report, { group }, { page: 1 })).total;
  const first = await save();
  const { data } = await getReport(owner, first);

  await appendTurns(owner, id, { conversation: longer[0].id, turns: longer[0].turns.slice(-2) });
  const second = await save();
  await work();
  expect(await flagged(owner, id)).toBe(5);
  await upload(owner, id, longer);
  await work();
  const third = await save();

  expect((await getReport(owner, first)).data).toEqual(data);
  expect([await behind(first, "a"), await behind(second, "a")]).toEqual([4, 4]);
  expect([await behind(third, "a"), await behind(third, "b")]).toEqual([5, 7]);
});
