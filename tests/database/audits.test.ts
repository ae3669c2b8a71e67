import { expect, test } from "vitest";
import { datasetQuality } from "@/lib/server/analytics/quality/get";
import { getAudit } from "@/lib/server/audits/get";
import { nextReadings } from "@/lib/server/audits/readings";
import { handOver } from "@/lib/server/audits/reviewers";
import { saveReading } from "@/lib/server/audits/submit";
import { db } from "@/lib/server/db/client";
import { changeMember } from "@/lib/server/members/change";
import { listDisputes } from "@/lib/server/verdicts/disputes";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { readAll, startAudit } from "./audit-support";
import { datasetFlagged, exported, newMember, newOwner } from "./workspace";

/** Variant a has 4 flagged echoes and 16 clean conversations. Variant b has 12 echoes, all missed. */
async function team() {
  const owner = await newOwner();
  const [ann, bo] = [await newMember(owner.workspaceId, "reviewer"), await newMember(owner.workspaceId, "reviewer")];
  const records = [
    ...many(4, echoingBooking, "hit", { variant: "a" }),
    ...many(16, cleanBooking, "clean", { variant: "a" }),
    ...many(12, echoingBooking, "miss", { variant: "b" }),
  ];
  const id = await datasetFlagged(owner, records, (turn, { metadata }) =>
    metadata.variant === "a" ? (turn.labels ?? []) : [],
  );
  return { owner, ann, bo, id };
}

const itemsOf = (auditId) => db().auditItem.findMany({ where: { auditId }, include: { conversation: true } });

test("two reviewers read at once, and the audit's weights recover the true recall", async () => {
  const { owner, ann, bo, id } = await team();
  const audit = await startAudit(owner, id, [ann, bo], { size: 10 });
  await Promise.all([readAll(ann, audit), readAll(bo, audit)]);
  expect(await getAudit(owner, audit)).toMatchObject({
    state: "finished",
    size: 10,
    submitted: 12,
    strata: [
      { group: "a", flagged: true, population: 4, drawn: 2, read: 2 },
      { group: "a", flagged: false, population: 16, drawn: 3, read: 3 },
      { group: "b", flagged: false, population: 12, drawn: 5, read: 5 },
    ],
  });
  const [echoing] = await datasetQuality(owner, id);
  expect(echoing.accuracy.audit.recall.value).toBeCloseTo(4 / 16);
  expect(echoing.agreement.audit).toMatchObject({ conversations: 2, turns: 12 });
});

test("the seed decides the draw", async () => {
  const draw = async (seed) => {
    const { owner, ann, id } = await team();
    return (await itemsOf(await startAudit(owner, id, [ann], { size: 10, seed })))
      .map((item) => item.conversation.externalId)
      .sort();
  };
  const first = await draw(5);
  expect(await draw(5)).toEqual(first);
  expect(await draw(6)).not.toEqual(first);
});

test("a draft resumes and counts for nothing; a submission is final, and safe to send twice", async () => {
  const { owner, ann, id } = await team();
  const audit = await startAudit(owner, id, [ann], { size: 6, hidePrompts: true });
  const [reading] = (await nextReadings(ann, audit)).readings;
  expect(JSON.stringify(reading)).not.toMatch(/variant|instructions|model|labels|scores|hit\d|miss\d|clean\d/);

  const marks = [{ turn: 1, label: "echoing", value: "unsure" }];
  const verdicts = () => db().verdict.findMany({ where: { auditId: audit }, orderBy: { turnIndex: "asc" } });
  await saveReading(ann, audit, reading.id, { marks, submit: false });
  expect((await nextReadings(ann, audit)).readings[0].marks).toEqual(marks);
  expect(await verdicts()).toEqual([]);
  expect(await exported(ann, id)).toHaveLength(26);

  for (let sent = 0; sent < 2; sent++) await saveReading(ann, audit, reading.id, { marks, submit: true });
  expect((await verdicts()).map(({ value }) => value)).toEqual(["no", "unsure", "no", "no", "no", "no"]);
  expect(await exported(ann, id)).toHaveLength(27);
  await expect(saveReading(ann, audit, reading.id, { marks: [], submit: true })).rejects.toMatchObject({
    code: "conflict",
  });
});

test("what a reviewer triaged is marked as not blind, until it is handed to one who has not seen it", async () => {
  const { owner, ann, bo, id } = await team();
  for (const { turns } of (await exported(ann, id)).slice(0, 4))
    await recordVerdict(ann, turns[4].id, "echoing", { value: "yes" });
  const audit = await startAudit(owner, id, [ann], { size: 10 });
  const notBlind = (await itemsOf(audit)).filter((item) => item.notBlind).map((item) => item.conversation.externalId);
  expect(notBlind).toEqual([expect.stringMatching(/^hit/), expect.stringMatching(/^hit/)]);

  await readAll(ann, audit, 3);
  await changeMember(owner, ann.userId, null);
  expect(await handOver(owner, audit, { from: null, to: bo.userId })).toEqual({ moved: 7, notBlind: 0 });
});

test("what was handed over comes back as not blind, and nobody gets a conversation twice", async () => {
  const { owner, ann, bo, id } = await team();
  const audit = await startAudit(owner, id, [ann], { size: 32 });
  await readAll(ann, audit, 30);
  expect((await datasetQuality(owner, id))[0].accuracy.audit).toMatchObject({ provisional: true });
  await handOver(owner, audit, { from: ann.userId, to: bo.userId });
  expect(await handOver(owner, audit, { from: bo.userId, to: ann.userId })).toEqual({ moved: 2, notBlind: 2 });

  const twice = await startAudit(owner, id, [ann, bo], { size: 6, doubleShare: 1 });
  await expect(handOver(owner, twice, { from: bo.userId, to: bo.userId })).rejects.toMatchObject({ code: "conflict" });
});

test("a conversation under audit is hidden in every dataset that holds it", async () => {
  const { owner, ann, id } = await team();
  const copy = await datasetFlagged(owner, many(4, echoingBooking, "hit", { variant: "a" }));
  await startAudit(owner, id, [ann], { size: 32 });
  expect(await exported(ann, copy)).toEqual([]);
  expect(await exported(owner, copy)).toHaveLength(4);
});

test("a turn that its only auditor was unsure of waits for a decision", async () => {
  const { owner, ann, id } = await team();
  const audit = await startAudit(owner, id, [ann], { size: 6 });
  const [reading] = (await nextReadings(ann, audit)).readings;
  await saveReading(ann, audit, reading.id, { marks: [{ turn: 1, label: "echoing", value: "unsure" }], submit: true });
  const open = async () => (await listDisputes(owner, id, { show: "open", page: 1 })).disputes;
  const [dispute] = await open();
  await recordVerdict(owner, dispute.turnId, "echoing", { value: "no", decides: true });
  expect(await open()).toEqual([]);
});
