import { expect, test } from "vitest";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { getDataset, scopeOf } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { connect } from "@/lib/server/db/connection";
import { importNextFile } from "@/lib/server/imports/process";
import { undoImport } from "@/lib/server/imports/undo";
import { appendTurns } from "@/lib/server/live/append";
import { readTally } from "@/lib/server/query/tallies";
import { foldTallies } from "@/lib/server/tallies/fold";
import { findMiscounts } from "@/lib/server/tallies/recount";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { datasetFlagged, exported, newOwner, upload, work } from "./workspace";

const BOOKINGS = [...many(2, echoingBooking, "hit"), ...many(3, cleanBooking, "clean")];

async function newDataset() {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, BOOKINGS);
  const scope = scopeOf(await getDataset(owner, id));
  return { owner, id, scope, tally: () => readTally(owner, scope) };
}

test("tallies equal a recount after every kind of write, and folding changes neither them nor the stamp", async () => {
  const { owner, id, scope, tally } = await newDataset();
  const stamps = new Set();
  async function expectTally(expected) {
    const before = await tally();
    expect(before).toMatchObject(expected);
    expect(stamps.has(before.stamp)).toBe(false);
    stamps.add(before.stamp);
    expect(await findMiscounts()).toEqual([]);
    await Promise.all([foldTallies(), foldTallies()]);
    expect(await tally()).toEqual(before);
    expect(await findMiscounts()).toEqual([]);
  }
  const flags = { flagged: { echoing: 2 }, flaggedAny: 2, flags: 2, flagsByLabel: { echoing: 2 } };
  await expectTally({ conversations: 5, turns: 30, results: { classified: 5 }, ...flags });
  expect(await readTally(await newOwner(), scope)).toMatchObject({ conversations: 0, flags: 0 });

  await upload(owner, id, many(2, cleanBooking, "more"));
  await importNextFile();
  await expectTally({ conversations: 7, results: { classified: 5, pending: 2 }, removals: 0 });
  await cancelWork(owner, id);
  await expectTally({ conversations: 7, results: { classified: 5, pending: 0 } });
  await undoImport(owner, id, (await getDataset(owner, id)).imports[1].id, {});
  await expectTally({ conversations: 5, turns: 30, ...flags });

  const { removals } = await tally();
  const say = (content) => appendTurns(owner, id, { conversation: "live", turns: [{ speaker: "guest", content }] });
  await say("Hello, is there a room for tonight?");
  await expectTally({ conversations: 6, turns: 31, pendingLive: 1 });
  await work();
  await say("A single one would do.");
  await expectTally({ turns: 32, pendingLive: 0, waitingTurns: 1, removals });
  await work();
  await expectTally({ results: { classified: 6 }, waitingTurns: 0 });

  const judged = await tally();
  await recordVerdict(owner, (await exported(owner, id))[0].turns[4].id, "echoing", { value: "no" });
  expect(await tally()).toEqual(judged);

  await deleteDataset(owner, id);
  await foldTallies();
  expect(await db().tally.count({ where: { ownerId: { in: [id, scope.runId] } } })).toBe(0);
  expect(await db().summarising.count({ where: { id } })).toBe(0);
});

test("a writer that dies before its commit leaves no trace", async () => {
  const { id, tally } = await newDataset();
  const before = await tally();
  const dying = await connect(process.env.DATABASE_URL);
  await dying.query("BEGIN");
  await dying.query(`DELETE FROM "Conversation" WHERE "datasetId" = $1`, [id]);
  await dying.end();
  expect(await tally()).toEqual(before);
  expect(await findMiscounts()).toEqual([]);
});

test("the recount notices a wrong tally", async () => {
  const { id } = await newDataset();
  await db().tally.create({ data: { ownerId: id, kind: "conversations", count: 1 } });
  expect(await findMiscounts()).toMatchObject([
    { source: "tally", count: 6 },
    { source: "recount", count: 5 },
  ]);
});
