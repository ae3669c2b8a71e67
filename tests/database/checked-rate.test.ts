import { sum } from "d3-array";
import { expect, test } from "vitest";
import { auditPath, requestInAddress } from "@/components/reports/report-address";
import { datasetQuality } from "@/lib/server/analytics/quality/get";
import { getReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { checkedRates } from "@/lib/server/audits/checked-rates";
import { closeAudit } from "@/lib/server/audits/close";
import { getAudit } from "@/lib/server/audits/get";
import { planAudit } from "@/lib/server/audits/plan";
import { handOver } from "@/lib/server/audits/reviewers";
import { saveReading } from "@/lib/server/audits/submit";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { cleanBooking, echoingBooking, many, smallSample } from "../support/conversations";
import { readAll, startAudit } from "./audit-support";
import { datasetFlagged, datasetOf, exported, newMember, newOwner } from "./workspace";

const reportOn = async (actor, request) => getReport(actor, (await createReport(actor, request)).id);
const ratesOn = async (actor, id) => checkedRates(actor, await getDataset(actor, id));
const itemsOf = (auditId) =>
  db().auditItem.findMany({ where: { auditId }, include: { conversation: true }, orderBy: { position: "asc" } });
const submit = (actor, item) => saveReading(actor, item.auditId, item.id, { marks: [], submit: true });

/** Half of them echo, and are flagged. */
const bookings = (name, metadata = {}) => [
  ...many(5, echoingBooking, `${name}-hit`, metadata),
  ...many(5, cleanBooking, `${name}-clean`, metadata),
];

test("a lone user triages 20 flags of the sample, audits with the defaults, and gets a checked report", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, smallSample());
  const flags = (await exported(owner, id))
    .flatMap((record) =>
      record.turns.flatMap((turn) => (turn.flags ?? []).map(({ label }) => ({ record, turn: turn.id, label }))),
    )
    .slice(0, 20);
  expect(flags).toHaveLength(20);
  for (const { turn, label } of flags) await recordVerdict(owner, turn, label, { value: "yes" });
  const seen = new Set(flags.map(({ record }) => record)).size;
  const before = await reportOn(owner, { datasetIds: [id] });

  const { labels, groupBy, populations } = await planAudit(owner, { datasetIds: [id] });
  const size = sum(populations, (each) => each.population);
  const auditId = await startAudit(owner, id, [owner], { labels, groupBy, size });
  expect(await getAudit(owner, auditId)).toMatchObject({ mine: size, notBlindUnread: seen });
  expect(await ratesOn(owner, id)).toEqual([]);
  await readAll(owner, auditId);
  expect(await getAudit(owner, auditId)).toMatchObject({ state: "finished", submitted: size, notBlind: seen });

  const [checked] = await ratesOn(owner, id);
  expect(checked).toMatchObject({ counted: size, notBlind: seen });
  const { answer, data } = await reportOn(owner, checked.report);
  expect(answer.checked).toBe(true);
  expect(answer.sentence).toContain("not wholly blind");
  expect(answer.detail).toContain(`${seen} readings were not blind`);
  for (const { group, rate } of checked.rates.find(({ label }) => label === data.spec.primary).groups)
    expect(data.tables[0].rows.find((row) => row.group === group).corrected.value).toBeCloseTo(rate.value);
  expect(await getReport(owner, before.id)).toMatchObject({ data: before.data, answer: before.answer });

  const second = await startAudit(owner, id, [owner], { labels, groupBy, size });
  expect(await getAudit(owner, second)).toMatchObject({ mine: size, notBlindUnread: size });
}, 180_000);

test.each(["open", "closed"])("a stored %s audit with no reviewer for some can be finished alone", async (state) => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, bookings("a"));
  await recordVerdict(owner, (await exported(owner, id))[0].turns[4].id, "echoing", { value: "yes" });
  const auditId = await startAudit(owner, id, [owner], { size: 10, groupBy: "none" });
  await db().auditItem.updateMany({ where: { auditId, notBlind: true }, data: { userId: null, notBlind: false } });
  await readAll(owner, auditId);
  if (state === "closed") await closeAudit(owner, auditId);

  expect(await handOver(owner, auditId, { from: null, to: owner.userId })).toEqual({ moved: 1, notBlind: 1 });
  await readAll(owner, auditId);
  expect(await ratesOn(owner, id)).toMatchObject([
    { state: "finished", counted: 10, notBlind: 1, rates: [{ rate: { value: 0.5 } }] },
  ]);
});

test("an audit closed early counts what it said it would: the readings before each stratum's first gap", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, bookings("a"));
  const auditId = await startAudit(owner, id, [owner], { size: 10, groupBy: "none" });
  const items = await itemsOf(auditId);
  const [flagged, unflagged] = [0, 1].map((stratum) => items.filter((item) => item.stratum === stratum));
  for (const item of [flagged[0], flagged[1], flagged[3], unflagged[1]]) await submit(owner, item);
  const standing = async () => (await getAudit(owner, auditId)).standing;
  expect(await standing()).toEqual({ read: 4, counted: 2, groupsWithoutRate: [null], givesRate: false });
  await submit(owner, unflagged[0]);
  expect(await standing()).toEqual({ read: 5, counted: 4, groupsWithoutRate: [], givesRate: true });

  await closeAudit(owner, auditId);
  const [checked] = await ratesOn(owner, id);
  expect(checked).toMatchObject({ state: "closed", counted: 4 });
  const { answer, data } = await reportOn(owner, checked.report);
  expect(answer.checked).toBe(true);
  expect(data.tables[0].rows[0]).toMatchObject({ audit: { audited: 4 }, corrected: checked.rates[0].rate });
});

test("checking a filtered report draws from its conversations, and corrects no others", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, [
    ...bookings("a", { site: "eu" }),
    ...many(8, cleanBooking, "b", { site: "us" }),
  ]);
  const whole = { datasetIds: [id], by: "none", labels: ["echoing"] };
  const filtered = { ...whole, filters: { "meta.site": "eu" } };
  const link = new URL(auditPath(await reportOn(owner, filtered)), "http://localhost");
  const { filters } = requestInAddress(Object.fromEntries(link.searchParams));
  const auditId = await startAudit(owner, id, [owner], { size: 6, groupBy: "none", filters });
  expect((await itemsOf(auditId)).map((item) => item.conversation.metadata.site)).toEqual(Array(6).fill("eu"));
  await readAll(owner, auditId);

  const corrected = async (request) => (await reportOn(owner, request)).data.tables[0].rows[0].corrected?.value;
  expect(await corrected(filtered)).toBeCloseTo(0.5);
  expect(await corrected(whole)).toBeUndefined();
  expect((await datasetQuality(owner, id))[0].accuracy.audit).toBeNull();

  await readAll(owner, await startAudit(owner, id, [owner], { size: 8, groupBy: "none" }));
  await readAll(owner, await startAudit(owner, id, [owner], { size: 4, groupBy: "none", filters }));
  expect(await corrected(whole)).toBeCloseTo(5 / 18);
  await expect(startAudit(owner, id, [owner], { size: 4, filters: { "meta.site": "moon" } })).rejects.toThrow(
    "No classified conversation passes",
  );
});

test.each([
  ["closed", 10],
  ["open", 9],
])("an audit that loses a dataset is %s with %i of the other's 10 read, and says its size", async (state, read) => {
  const owner = await newOwner();
  const ann = await newMember(owner.workspaceId, "reviewer");
  const [kept, lost] = [await datasetFlagged(owner, bookings("a")), await datasetFlagged(owner, bookings("b"))];
  const auditId = await startAudit(owner, kept, [ann], { datasetIds: [kept, lost], size: 20, groupBy: "none" });
  const staying = (await itemsOf(auditId)).filter((item) => item.conversation.datasetId === kept);
  for (const item of staying.slice(0, read)) await submit(ann, item);

  expect((await getDataset(owner, lost)).openAudits).toBe(1);
  await deleteDataset(owner, lost);
  expect(await getAudit(owner, auditId)).toMatchObject({
    state,
    size: 10,
    deleted: 10,
    standing: { counted: read },
    strata: Array(2).fill({ population: 5, drawn: 5 }),
  });
});
