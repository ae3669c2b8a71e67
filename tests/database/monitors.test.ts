import { Webhook } from "standardwebhooks";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { HOUR_MS } from "@/lib/duration";
import { createDataset } from "@/lib/server/datasets/create";
import { editDataset } from "@/lib/server/datasets/edit";
import { db } from "@/lib/server/db/client";
import { appendTurns } from "@/lib/server/live/append";
import { listAlerts, listOpenAlerts } from "@/lib/server/monitors/alerts";
import { changeMonitor } from "@/lib/server/monitors/change";
import { checkNextMonitor } from "@/lib/server/monitors/check";
import { createMonitor } from "@/lib/server/monitors/create";
import { sendNextDeliveries } from "@/lib/server/monitors/deliver";
import { listDeliveries, sendTest } from "@/lib/server/monitors/deliveries";
import { listMonitors } from "@/lib/server/monitors/list";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { startReceiver } from "../support/receiver";
import { startAudit } from "./audit-support";
import { datasetFlagged, newMember, newOwner } from "./workspace";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const BURST = [...many(30, echoingBooking, "echo"), ...many(10, cleanBooking, "clean")];

/** Two workers at once do all that waits, without resting. */
async function tick() {
  const due = { data: { dueAt: new Date(0) } };
  await db().monitor.updateMany(due);
  await Promise.all([checkNextMonitor(), checkNextMonitor()]);
  await db().delivery.updateMany(due);
  await Promise.all([sendNextDeliveries(), sendNextDeliveries()]);
}

function start(datasetId, prefix, hoursAgo) {
  const startedAt = new Date(Date.now() - hoursAgo * HOUR_MS);
  return db().conversation.updateMany({
    where: { datasetId, externalId: { startsWith: prefix } },
    data: { startedAt },
  });
}

async function watched(records, settings = {}, ...answers) {
  vi.stubEnv("TURNWISE_WEBHOOK_HOSTS", "127.0.0.1");
  const receiver = await startReceiver(...answers);
  onTestFinished(receiver.close);
  const owner = await newOwner();
  const datasetId = await datasetFlagged(owner, records);
  const input = { label: "echoing", above: 0.3, hours: 24, webhookUrl: receiver.url, ...settings };
  const { id, secret } = await createMonitor(owner, datasetId, input, "https://turnwise.test");
  const received = () => receiver.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  return { owner, datasetId, id, receiver, received };
}

test("an incident gives one signed alert, and one when grown conversations show that it is over", async () => {
  const short = (id) => ({ id, turns: cleanBooking(id).turns.slice(0, 2) });
  const { owner, datasetId, received } = await watched([
    ...BURST,
    ...many(70, short, "young"),
    ...many(70, cleanBooking, "later"),
  ]);
  await start(datasetId, "young", -1);
  await start(datasetId, "later", -1);
  await tick();
  await tick();
  const [opened] = received();
  expect(received()).toMatchObject([{ type: "alert.opened", data: { flagged: 30, conversations: 40, rate: 0.75 } }]);
  expect(opened.data.url).toBe(`https://turnwise.test/datasets/${datasetId}/trends?label=echoing`);
  expect(opened.data.examples.map(({ turn, text }) => [turn, text])).toEqual(Array(3).fill([5, undefined]));
  expect((await listAlerts(owner, datasetId))[0].examples[0].text).toContain("choosing our hotel");

  await start(datasetId, "young", 0);
  await tick();
  expect(await listOpenAlerts(owner)).toHaveLength(1);
  await start(datasetId, "later", 0);
  await tick();
  await tick();
  expect(received().slice(1)).toMatchObject([
    { type: "alert.ended", data: { alertId: opened.data.alertId, conversations: 110 } },
  ]);
  expect(await listOpenAlerts(owner)).toEqual([]);
});

test("a rise is against the same run's past, so a classifier that flags more of everything is none", async () => {
  const records = [...BURST, ...many(60, cleanBooking, "old-clean"), ...many(120, echoingBooking, "old-echo")];
  const { datasetId, received } = await watched(records, { rule: "rise", above: undefined, includeText: true });
  await start(datasetId, "old", 48);
  await tick();
  expect(received()).toEqual([]);
  await db().result.updateMany({
    where: { conversation: { datasetId, externalId: { startsWith: "old" } } },
    data: { flaggedLabels: [] },
  });
  await tick();
  await tick();
  expect(received()).toMatchObject([
    { data: { kind: "rise", flagged: 30, before: { flagged: 0, conversations: 180 } } },
  ]);
  expect(received()[0].data.examples[0].text).toContain("choosing our hotel");
});

test("conversations that are left from before the days that a dataset keeps do not count", async () => {
  const { owner, datasetId, id, received } = await watched(BURST, { hours: 96 });
  await start(datasetId, "echo", 72);
  await editDataset(owner, datasetId, { keepDays: 2 });
  await tick();
  expect(received()).toEqual([]);
  await changeMonitor(owner, id, { rule: "rise" });
  expect(await listMonitors(owner, datasetId)).toMatchObject([{ problem: expect.stringContaining("too few days") }]);
});

test("a retry keeps its id, and the end of an alert waits for its opening", async () => {
  const { owner, datasetId, id, receiver, received } = await watched(BURST, {}, 500, 503);
  await tick();
  expect((await listMonitors(owner, datasetId))[0].problem).toContain("500");
  expect(await sendNextDeliveries()).toBe(false);
  await changeMonitor(owner, id, { above: 0.9 });
  for (let round = 0; round < 3; round++) await tick();
  expect(received().map(({ type }) => type)).toEqual([...Array(3).fill("alert.opened"), "alert.ended"]);
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(2);
  const [, opened] = await listDeliveries(owner, id);
  expect(opened).toMatchObject({ state: "delivered", tries: [{ status: 500 }, { status: 503 }, { status: 200 }] });
});

test("a paused monitor is silent, and resuming it does not repeat its alert", async () => {
  const { owner, id, received } = await watched(BURST);
  for (const [paused, alerts] of [
    [true, 0],
    [false, 1],
    [true, 1],
    [false, 1],
  ]) {
    await changeMonitor(owner, id, { paused });
    await tick();
    expect(received()).toHaveLength(alerts);
  }
});

test("an alert gives away nothing that waits for a blind reading", async () => {
  const { owner, datasetId, received } = await watched(BURST);
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  const auditId = await startAudit(owner, datasetId, [reviewer], { size: 20, groupBy: undefined });
  const items = await db().auditItem.findMany({ where: { auditId } });
  await tick();
  const [{ data }] = received();
  expect(data.conversations).toBe(40 - items.length);
  for (const { conversationId } of items) expect(JSON.stringify(data)).not.toContain(conversationId);
  expect((await listAlerts(reviewer, datasetId))[0].detail).not.toMatch(/\d/);
});

test("a viewer sees neither secret nor path, and Slack gets its own format", async () => {
  const { owner, datasetId, id, receiver } = await watched(BURST);
  const viewer = await newMember(owner.workspaceId, "viewer");
  expect(JSON.stringify(await listMonitors(viewer, datasetId))).not.toMatch(/whsec_|private-path/);
  await expect(changeMonitor(owner, id, { webhookUrl: "http://10.0.0.1/" })).rejects.toThrow("private network");
  await changeMonitor(owner, id, { webhookUrl: new URL("/services/T1/B1/x", receiver.url).href });
  expect(await sendTest(owner, id)).toMatchObject({ state: "delivered" });
  expect(JSON.parse(receiver.requests[0].body).text).toContain("This is a test");
});

test("a stream that stops gives one alert, which ends when turns come again", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Live" });
  const send = (conversation) => appendTurns(owner, id, { conversation, turns: [{ speaker: "a", content: "Hi" }] });
  await createMonitor(owner, id, { label: "echoing", above: 0.1 });
  const now = Date.now();
  vi.useFakeTimers({ toFake: ["Date"] });
  for (let before = 30; before >= 0; before--) {
    vi.setSystemTime(now - before * 3 * 60_000);
    await send(`c${before}`);
  }
  for (const [minutes, alerts] of [
    [10, 0],
    [20, 1],
    [30, 1],
  ]) {
    vi.setSystemTime(now + minutes * 60_000);
    await tick();
    expect(await listAlerts(owner, id)).toHaveLength(alerts);
  }
  vi.useRealTimers();
  await send("again");
  await tick();
  expect(await listAlerts(owner, id)).toMatchObject([{ kind: "silence", ending: "Turns are coming again." }]);
});
