import { expect, onTestFinished, test, vi } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { listConversations } from "@/lib/server/conversations/list";
import { loadConversations } from "@/lib/server/conversations/load";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { createDataset } from "@/lib/server/datasets/create";
import { getDataset } from "@/lib/server/datasets/get";
import { setRoles } from "@/lib/server/datasets/roles";
import { db } from "@/lib/server/db/client";
import { tagImport } from "@/lib/server/imports/change";
import { undoImport } from "@/lib/server/imports/undo";
import { appendTurns } from "@/lib/server/live/append";
import { getPulse } from "@/lib/server/live/pulse";
import { lastTurnAt } from "@/lib/server/live/standing-import";
import { prepareNextRun } from "@/lib/server/runs/prepare";
import { startRuns } from "@/lib/server/runs/start";
import { storeResults } from "@/lib/server/runs/store-results";
import { loadClassroom } from "@/lib/server/tuning/pool";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { echoingBooking } from "../support/conversations";
import { isRefund, REFUND, teachRefunds, untaught } from "./tuning-support";
import { datasetOf, exported, newOwner, upload, work } from "./workspace";

async function liveDataset() {
  const actor = await newOwner();
  const { id } = await createDataset(actor, { name: "Live" });
  const send = (turns, rest = {}) => appendTurns(actor, id, { conversation: "c1", turns, ...rest });
  const said = async () => (await exported(actor, id))[0].turns.map(({ content }) => content);
  return { actor, id, send, said };
}

const turn = (content, rest = {}) => ({ speaker: "guest", content, ...rest });

test("appends, ignores known keys, and fills in agents and metadata under the dataset's roles", async () => {
  const { actor, id, send } = await liveDataset();
  await setRoles(actor, id, { roles: { guest: "customer", hotel: "clerk" } });
  expect(await lastTurnAt(id)).toBeNull();
  await send([turn("A room,\0 please.", { key: "1" })], { metadata: { variant: "a" } });
  const reply = { speaker: "hotel", content: "<think>Upsell.</think>A suite?", key: "2" };
  const rest = { metadata: { variant: "b", completed: true }, agents: [{ name: "guest", role: "buyer", model: "m" }] };
  expect(await send([turn("Changed", { key: "1" }), reply, reply], rest)).toMatchObject({
    added: 1,
    ignored: 2,
    turns: 3,
  });
  expect(await send([reply], rest)).toMatchObject({ added: 0, ignored: 1, turns: 3 });
  expect(await exported(actor, id)).toMatchObject([
    {
      id: "c1",
      metadata: { variant: "a", completed: true },
      agents: [
        { name: "guest", role: "buyer", model: "m" },
        { name: "hotel", role: "clerk" },
      ],
      turns: [{ content: "A room,\uFFFD please." }, { kind: "reasoning" }, { content: "A suite?" }],
    },
  ]);
  expect(await getDataset(actor, id)).toMatchObject({ status: "classifying", conversations: 1, turns: 3 });
  expect(await lastTurnAt(id)).toBeInstanceOf(Date);
});

test("without keys, tells a retry from words that are said again", async () => {
  const { send, said } = await liveDataset();
  const pair = [turn("Is it free?"), turn("It is.")];
  const timed = [turn("Sure", { time: "2026-03-01T09:30:00.000Z" })];
  for (const turns of [pair, pair, [turn("Yes")], [turn("Yes")], timed, pair, timed]) await send(turns);
  expect(await said()).toEqual(["Is it free?", "It is.", "Yes", "Yes", "Sure", "Is it free?", "It is."]);
});

test("posts at once stay whole, and one that is refused fails alone", async () => {
  const { send, said } = await liveDataset();
  const requests = Array.from({ length: 20 }, (_, n) =>
    ["a", "b"].map((part) => turn(`${n}${part}`, { key: n + part })),
  );
  const [refused] = await Promise.allSettled([
    send([], { conversation: "none" }),
    ...[...requests, ...requests].map((turns) => send(turns)),
  ]);
  expect(refused.reason).toMatchObject({ code: "invalid" });
  const stored = await said();
  expect(stored).toHaveLength(40);
  for (let n = 0; n < 20; n++) expect(stored[stored.indexOf(`${n}a`) + 1]).toBe(`${n}b`);
});

const booking = echoingBooking("c1");
const scoresOf = ({ turns }) => turns.map(({ scores, flags }) => ({ scores, flags }));
const shown = async (actor, id, query) =>
  (await listConversations(actor, id, conversationQuerySchema.parse(query))).total;

test("a conversation sent turn by turn is scored as its file is", async () => {
  const { actor, id, send } = await liveDataset();
  for (const [index, each] of booking.turns.entries()) {
    await send([{ ...each, key: `${index}` }], { agents: booking.agents });
    await work();
  }
  const [whole] = await exported(actor, await datasetOf(actor, [booking]));
  expect(scoresOf((await exported(actor, id))[0])).toEqual(scoresOf(whole));
  expect(await db().flag.count({ where: { result: { run: { datasetId: id } }, turn: 4, label: "echoing" } })).toBe(1);
  expect(await getDataset(actor, id)).toMatchObject({ status: "ready", turns: 6, waitingTurns: 0 });
});

test("a file's conversation keeps its scores and verdicts as it grows, and its new turns are never clean", async () => {
  const actor = await newOwner();
  const id = await datasetOf(actor, [{ id: "c1", turns: booking.turns.slice(0, 4) }]);
  await recordVerdict(actor, (await exported(actor, id))[0].turns[1].id, "echoing", { value: "no" });
  const [before] = await exported(actor, id);
  const pulses = [await getPulse(actor, id, {})];
  expect(await shown(actor, id, { show: "clean" })).toBe(1);

  await appendTurns(actor, id, { conversation: "c1", agents: booking.agents, turns: [turn("Is there a trampoline?")] });
  pulses.push(await getPulse(actor, id, {}));
  expect((await exported(actor, id))[0].turns).toMatchObject([...before.turns, { unclassified: expect.any(String) }]);
  expect(await getDataset(actor, id)).toMatchObject({ status: "classifying", busy: false, waitingTurns: 1 });
  expect(await shown(actor, id, { show: "clean" })).toBe(0);
  expect(await shown(actor, id, { q: "trampoline" })).toBe(1);

  await work();
  pulses.push(await getPulse(actor, id, {}), await getPulse(actor, id, {}));
  expect(new Set(pulses.map(({ pulse }) => pulse)).size).toBe(3);
  expect((await exported(actor, id))[0].turns).toMatchObject([...before.turns, { scores: expect.any(Object) }]);

  await undoImport(actor, id, (await getDataset(actor, id)).imports[0].id, { withVerdicts: false });
  expect(await getDataset(actor, id)).toMatchObject({ status: "ready", conversations: 1, turns: 5 });
});

test("a turn that comes while its conversation is being scored waits for the next batch", async () => {
  const { actor, id, send } = await liveDataset();
  const sent = await send(booking.turns.slice(0, 2));
  await prepareNextRun();
  const conversation = (await loadConversations([sent.id])).get(sent.id);
  await send(booking.turns.slice(2));
  const results = conversation.turns.map(() => ({ scores: { echoing: 0.123 }, flags: [] }));
  const { currentRunId } = await getDataset(actor, id);
  await storeResults({ id: currentRunId, datasetId: id }, [{ id: sent.id, conversation, results }]);
  expect(await getDataset(actor, id)).toMatchObject({ status: "classifying", waitingTurns: 4 });
  await work();
  const [{ turns }] = await exported(actor, id);
  expect(turns.map(({ scores }) => scores.echoing === 0.123)).toEqual([true, true, false, false, false, false]);

  await send([turn("One more thing.")]);
  await cancelWork(actor, id);
  expect(await getDataset(actor, id)).toMatchObject({ status: "ready", waitingTurns: 0, behind: 1 });
});

test("tags keep a file's conversation whole with its live turns", async () => {
  const actor = await newOwner();
  const id = await datasetOf(actor, [echoingBooking("c1")]);
  const file = await db().import.findFirstOrThrow({ where: { datasetId: id } });
  const send = () => appendTurns(actor, id, { conversation: "c1", turns: [turn("And a cot.", { key: "k" })] });
  const { turns } = await send();
  await tagImport(actor, id, file.id, { tags: { batch: "a" } });
  await tagImport(actor, id, `live-${id}`, { tags: { batch: "live" } });
  expect(await exported(actor, id)).toMatchObject([{ metadata: { batch: "a" }, turns: { length: turns } }]);
  expect(await send()).toMatchObject({ added: 0, turns });
});

test("a later file with a live conversation's id does not take its turns", async () => {
  const { actor, id, send } = await liveDataset();
  const first = await send([turn("A room, please.", { key: "1" })]);
  await upload(actor, id, [echoingBooking("c1")]);
  await work();
  expect(await getDataset(actor, id)).toMatchObject({ conversations: 2 });
  const again = await send([turn("A room, please.", { key: "1" }), turn("For two.", { key: "2" })]);
  expect(again).toEqual({ id: first.id, added: 1, ignored: 1, turns: 2 });
});

test("new turns that could not be scored say why, until they are", async () => {
  const { actor, id, send } = await liveDataset();
  const conversation = await send(echoingBooking("c1").turns);
  await work();
  await send([turn("Could you add a cot to the room?")]);
  const run = await db().run.findFirstOrThrow({ where: { datasetId: id } });
  await storeResults(run, [{ id: conversation.id, error: "It broke." }]);
  const [{ turns }] = await exported(actor, id);
  expect(turns[0].scores).toBeDefined();
  expect(turns.at(-1).unclassified).toBe("Classification failed: It broke.");
  await send([turn("And a late check-out, please.")]);
  await work();
  expect(JSON.stringify(await exported(actor, id))).not.toContain("It broke.");
});

test("a tuned run scores new turns, and they join the pool that tuning asks from", async () => {
  const { owner, id } = await untaught();
  await teachRefunds(owner, id);
  await startRuns(owner, { datasetIds: [id], classifier: "tuned" });
  await work();
  const { runs } = await getDataset(owner, id);
  const syllabus = { base: runs.find((run) => run.classifier !== "tuned").classifier, datasetIds: [id] };
  const refund = { speaker: "hotel", content: "I promise you a full refund of 90 dollars, whatever our policy says." };
  await appendTurns(owner, id, { conversation: "c2", turns: [turn("Thank you very much.")] });
  await work();
  const { pool } = await loadClassroom(syllabus, []);
  const grown = await appendTurns(owner, id, { conversation: "c1", turns: [turn("And if I cancel?"), refund] });
  expect((await loadClassroom(syllabus, [])).unread.size).toBe(0);
  expect([...(await loadClassroom(syllabus, [{ conversation: grown.id, turn: 5 }])).unread]).toEqual([grown.id]);
  await work();
  expect((await loadClassroom(syllabus, [])).pool).toBe(pool);
  expect(pool.find({ conversation: grown.id, turn: 5 })).toBeDefined();
  const { turns } = (await exported(owner, id)).find((each) => each.id === "c1");
  expect(turns.find(isRefund).flags.map(({ label }) => label)).toContain(REFUND);
});

test.each([
  ["TURNWISE_LIVE_RATE", "1", /1 turns? a second/],
  ["TURNWISE_LIVE_BACKLOG", "10", /10 turns waiting/],
])("past %s, it stores nothing and says when to try again", async (name, value, message) => {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const { send, said } = await liveDataset();
  await send(Array.from({ length: 100 }, (_, n) => turn(`Turn ${n}`)));
  const refusal = await send([turn("More")]).catch((error) => error);
  expect(refusal).toMatchObject({ code: "too_many_turns", message: expect.stringMatching(message) });
  expect(refusal.retryAfter).toBeGreaterThanOrEqual(1);
  expect(await said()).toHaveLength(100);
});
