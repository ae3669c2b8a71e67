import { expect, test } from "vitest";
import { checkedRates } from "@/lib/server/audits/checked-rates";
import { editDataset } from "@/lib/server/datasets/edit";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { appendTurns } from "@/lib/server/live/append";
import { previewRetention } from "@/lib/server/retention/expiry";
import { sweepNextDataset } from "@/lib/server/retention/sweep";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { readAll, startAudit } from "./audit-support";
import { datasetFlagged, exported, newOwner, upload, work } from "./workspace";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const said = (days) => ({ speaker: "a", content: `Said ${days} days ago.`, time: daysAgo(days) });
const dated = (id, days) => ({ id, metadata: { created_at: daysAgo(days) }, turns: [{ speaker: "a", content: "Hi" }] });
const idsIn = async (actor, id) => (await exported(actor, id)).map((record) => record.id);

/** The rows that a trace leaves once it has been read into the conversation. */
async function traceOf(datasetId, name) {
  const { id } = await db().conversation.findFirstOrThrow({ where: { datasetId, externalId: name } });
  await db().traceFeed.createMany({ data: { id: datasetId }, skipDuplicates: true });
  await db().tracedConversation.create({ data: { conversationId: id, datasetId, name, marks: [], heading: "{}" } });
  const times = { arrivedAt: daysAgo(0), dueAt: daysAgo(-1) };
  await db().trace.create({
    data: { datasetId, id: name, items: 1, bytes: 1, matters: true, conversations: [name], ...times },
  });
}

async function sweep(id) {
  await db().dataset.update({ where: { id }, data: { sweptAt: null } });
  while (await sweepNextDataset());
}

test("a dataset loses what is older than its days by the last turn, as it said that it would", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, [
    dated("reviewed", 40),
    dated("recent", 29),
    ...many(120, (x) => dated(x, 31)),
  ]);
  await upload(owner, id, [{ ...dated("c0", 31), turns: [...dated("", 0).turns, { speaker: "b", content: "Ho" }] }]);
  await upload(owner, id, [dated("c1", 31)]);
  await upload(owner, id, [dated("other", 1)]);
  await work();
  await appendTurns(owner, id, { conversation: "old", turns: [said(50), said(45)] });
  await appendTurns(owner, id, { conversation: "resumed", turns: [said(50), said(2)] });
  await traceOf(id, "old");
  await traceOf(id, "resumed");
  await recordVerdict(owner, (await exported(owner, id))[0].turns[0].id, "echoing", { value: "no" });

  expect(await previewRetention(owner, id, { days: 30 })).toEqual({ deleted: 120, spared: 1 });
  await sweep(id);
  expect((await getDataset(owner, id)).conversations).toBe(125);
  await editDataset(owner, id, { keepDays: 30 });
  await sweep(id);
  expect(await idsIn(owner, id)).toEqual(["reviewed", "recent", "c0", "other", "resumed"]);
  expect(await db().trace.findMany({ where: { datasetId: id } })).toMatchObject([{ id: "resumed" }]);
  expect(await getDataset(owner, id)).toMatchObject({
    conversations: 5,
    turns: 7,
    imports: [
      { added: 3, expired: 119, kept: false },
      { extended: 1, expired: 0, kept: true },
      { duplicates: 0, expired: 1, kept: false },
      { added: 1, kept: true },
      { added: 1, expired: 1 },
    ],
  });

  await appendTurns(owner, id, { conversation: "late", turns: [said(60)] });
  await sweep(id);
  expect(await idsIn(owner, id)).toContain("late");
  await db().conversation.updateMany({ where: { datasetId: id }, data: { arrivedAt: daysAgo(0.05) } });
  await db().dataset.update({ where: { id }, data: { keepSince: daysAgo(1) } });
  await sweep(id);
  expect(await idsIn(owner, id)).not.toContain("late");
});

test("an audit keeps what it drew, and its corrected rate", async () => {
  const owner = await newOwner();
  const old = { variant: "a", created_at: daysAgo(40) };
  const id = await datasetFlagged(owner, [...many(6, echoingBooking, "hit", old), ...many(30, cleanBooking, "c", old)]);
  await readAll(owner, await startAudit(owner, id, [owner], { size: 8 }));
  const rates = async () => checkedRates(owner, await getDataset(owner, id));
  const before = await rates();
  expect(before).toMatchObject([{ conversations: 36 }]);
  await editDataset(owner, id, { keepDays: 7 });
  await sweep(id);
  expect(await idsIn(owner, id)).toHaveLength(8);
  expect(await rates()).toEqual(before);
});
