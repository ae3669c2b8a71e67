import { rollup } from "d3-array";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadReaderOf } from "@/lib/classify/registry/load";
import { closeAudit } from "@/lib/server/audits/close";
import { setRoles } from "@/lib/server/datasets/roles";
import { db } from "@/lib/server/db/client";
import { undoImport } from "@/lib/server/imports/undo";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { readAll, startAudit } from "./audit-support";
import { apply, ask, bookings, changesOf, flagged, REFUND, teachRefunds, untaught } from "./tuning-support";
import { datasetOf, newMember, newOwner, upload, work } from "./workspace";

const idsOf = (turns) => turns.map((turn) => turn.turnId ?? turn.id).sort();
const tally = (items, keyOf) => [...rollup(items, ({ length }) => length, keyOf).values()];

test("questions reflect every verdict, withdrawal and decision so far", async () => {
  const { owner, id } = await untaught();
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  const [first, second] = (await ask(reviewer, id)).questions;
  await recordVerdict(reviewer, first.turnId, REFUND, { value: "yes" });
  await recordVerdict(reviewer, second.turnId, REFUND, { value: "unsure" });
  const after = await ask(reviewer, id, { limit: 500 });
  expect(after).toMatchObject({ taught: { yes: 1, no: 0 }, conversations: 12, unread: 0, sampled: false });
  expect(new Set(idsOf(after.questions)).size).toBe(46);
  expect(idsOf(after.questions)).not.toContain(first.turnId);

  await recordVerdict(owner, first.turnId, REFUND, { value: "no", decides: true });
  await recordVerdict(reviewer, second.turnId, REFUND, { value: null });
  const decided = await ask(reviewer, id, { limit: 500 });
  expect(decided.taught).toMatchObject({ yes: 0, no: 1 });
  expect(idsOf(decided.questions)).toContain(second.turnId);
  expect(await db().fitting.count({ where: { datasetId: id } })).toBe(0);
});

test("the changes that are shown are those that applying makes", async () => {
  const { owner, id } = await untaught();
  await teachRefunds(owner, id);
  const { changes, turns } = await changesOf(owner, id);
  expect(changes.new).toBeGreaterThan(0);
  expect((await ask(owner, id)).changes).toEqual(changes);
  await apply(owner, [id]);
  expect(idsOf(await flagged(owner, id))).toEqual(idsOf(turns));
  expect((await ask(owner, id)).changes).toEqual({ kept: changes.new, gone: 0, new: 0 });

  for (const { turnId } of turns) await recordVerdict(owner, turnId, REFUND, { value: "no" });
  expect(idsOf((await changesOf(owner, id, { show: "gone" })).turns)).toEqual(idsOf(turns));
});

test("questions are spread over variants and datasets, however unequal their sizes", async () => {
  const { owner, id } = await untaught(2);
  const lopsided = bookings(12, "d").map((each, place) => ({ ...each, metadata: { variant: place ? "old" : "new" } }));
  const other = await datasetOf(owner, lopsided);
  const { questions } = await ask(owner, other, { limit: 6 });
  expect(tally(questions, ({ externalId }) => externalId === "d0")).toEqual([3, 3]);
  const together = await ask(owner, other, { limit: 6, with: id, by: "dataset" });
  expect(tally(together.questions, ({ datasetId }) => datasetId)).toEqual([3, 3]);
  const stranger = await newOwner();
  await expect(ask(stranger, await datasetOf(stranger, bookings(1)), { with: id })).rejects.toThrow("no such dataset");
  await expect(ask(owner, id, { label: "ecoing" })).rejects.toThrow("no such label");
});

test("nobody is asked about a conversation that an audit holds or has read, and its reader sees no change in it", async () => {
  const { owner, id } = await untaught();
  const auditor = await newMember(owner.workspaceId, "reviewer");
  await teachRefunds(owner, id);
  const auditId = await startAudit(owner, id, [auditor], { labels: [REFUND], size: 8 });
  const drawn = new Set((await db().auditItem.findMany({ where: { auditId } })).map((item) => item.conversationId));
  const inAudit = (turns) => turns.filter(({ conversationId }) => drawn.has(conversationId));
  const askedInAudit = async (actor, query) => inAudit((await ask(actor, id, { limit: 500, ...query })).questions);
  expect(await askedInAudit(auditor)).toEqual([]);
  expect(await askedInAudit(owner, { label: "collusion" })).toEqual([]);
  const [all, blind] = [await changesOf(owner, id), await changesOf(auditor, id)];
  expect(inAudit(all.turns)).not.toEqual([]);
  expect(inAudit(blind.turns)).toEqual([]);
  expect(blind.changes.new).toBe(all.changes.new - inAudit(all.turns).length);

  await closeAudit(owner, auditId);
  expect(await askedInAudit(owner)).not.toEqual([]);
});

test("what an audit has read for a label is not asked about again", async () => {
  const { owner, id } = await untaught();
  const auditor = await newMember(owner.workspaceId, "reviewer");
  await readAll(auditor, await startAudit(owner, id, [auditor], { size: 8 }));
  const after = await ask(owner, id, { label: "echoing", limit: 500 });
  expect(after).toMatchObject({ taught: { yes: 0, no: 0 }, questions: { length: 4 * 4 } });
  expect((await ask(owner, id, { limit: 500 })).questions).toHaveLength(12 * 4);
});

test.each([
  ["before vectors were kept", (where) => db().vectors.deleteMany({ where })],
  ["by another version", (where) => db().vectors.updateMany({ where, data: { space: "older" } })],
])("a dataset that was scored %s is read again, with no new run", async (_, age) => {
  const { owner, id } = await untaught(3);
  await age({ conversation: { datasetId: id } });
  expect(await ask(owner, id, { wait: "false" })).toMatchObject({ questions: [], conversations: 0, unread: 3 });
  expect(await ask(owner, id)).toMatchObject({ questions: { length: 5 }, conversations: 3, unread: 0 });
  expect(await db().run.count({ where: { datasetId: id } })).toBe(1);
});

test("a conversation that cannot be read is left out, and holds up nothing", async () => {
  const { owner, id } = await untaught(3);
  await db().vectors.deleteMany({ where: { conversation: { datasetId: id } } });
  vi.spyOn(await loadReaderOf("builtin"), "read").mockRejectedValueOnce(new Error("Out of range."));
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => vi.restoreAllMocks());
  expect(await ask(owner, id, { limit: 500 })).toMatchObject({ questions: { length: 2 * 4 }, unread: 0 });
});

test("questions follow files that are added and undone", async () => {
  const { owner, id } = await untaught(3);
  await ask(owner, id);
  const file = await upload(owner, id, bookings(2, "late"));
  await work();
  expect((await ask(owner, id, { limit: 500 })).questions).toHaveLength(5 * 4);
  await undoImport(owner, id, file.id, {});
  expect((await ask(owner, id, { limit: 500 })).questions).toHaveLength(3 * 4);
  expect(await db().vectors.count({ where: { conversation: { datasetId: id } } })).toBe(3);
});

test("new roles make new vectors, and a tuned classifier stays the dataset's", async () => {
  const { owner } = await untaught(1);
  const id = await datasetOf(
    owner,
    bookings(8).map(({ agents, ...roleless }) => roleless),
  );
  await teachRefunds(owner, id);
  const run = await apply(owner, [id]);
  const vectors = () => db().vectors.findFirst({ where: { conversation: { datasetId: id, externalId: "c0" } } });
  const before = await vectors();
  await setRoles(owner, id, { roles: { guest: "customer", hotel: "receptionist" } });
  await work();
  expect(Buffer.compare((await vectors()).data, before.data)).not.toBe(0);
  const { currentRun } = await db().dataset.findUnique({ where: { id }, include: { currentRun: true } });
  expect(currentRun.id).not.toBe(run.id);
  expect(currentRun).toMatchObject({ classifier: "tuned", version: run.version });
});
