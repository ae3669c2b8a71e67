import { expect, test, vi } from "vitest";
import { loadReaderOf } from "@/lib/classify/registry/load";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { importNextFile } from "@/lib/server/imports/process";
import { HELD_UP } from "@/lib/server/jobs/task";
import { classifyNextBatch } from "@/lib/server/runs/classify";
import { prepareNextRun } from "@/lib/server/runs/prepare";
import { startRuns } from "@/lib/server/runs/start";
import { storeResults } from "@/lib/server/runs/store-results";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { datasetOf, exported, newOwner, upload, work } from "./workspace";

test("a run records its version, profile and thresholds, and files added later reuse them", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, many(12, cleanBooking));
  const runs = () => db().run.findMany({ where: { datasetId: id }, omit: { servedAt: true } });
  const before = await runs();
  expect(before).toMatchObject([
    { version: expect.any(String), profile: {}, thresholds: { echoing: expect.any(Number) } },
  ]);
  await upload(owner, id, [echoingBooking("late")]);
  await work();
  expect(await runs()).toEqual(before);
  expect((await exported(owner, id)).at(-1).turns[4].flags.map((flag) => flag.label)).toContain("echoing");
});

test("after an upgrade, adding a file scores the whole dataset in a new run", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [cleanBooking("a")]);
  await db().run.updateMany({ where: { datasetId: id }, data: { version: "older" } });
  await upload(owner, id, [cleanBooking("b")]);
  await work();
  const { runs, run, results } = await getDataset(owner, id);
  expect(runs.map(({ version }) => version)).toEqual([run.version, "older"]);
  expect(results.classified).toBe(2);
});

test("two workers at once share a run, and classify each conversation once", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, many(50, echoingBooking));
  const [run] = await startRuns(owner, { datasetIds: [id], classifier: "builtin-fast" });
  await prepareNextRun();
  expect(await Promise.all([classifyNextBatch(), classifyNextBatch()])).toEqual([true, true]);
  expect(await db().result.count({ where: { runId: run.id, state: "classified" } })).toBe(2 * 16);
  await Promise.all([work(), work()]);
  expect(await db().result.count({ where: { runId: run.id, state: "classified", attempts: 1 } })).toBe(50);
});

test("a conversation that keeps stopping its worker fails alone, and is never clean", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [cleanBooking("a")]);
  await upload(owner, id, [cleanBooking("poison"), cleanBooking("b")]);
  await importNextFile();
  await db().result.updateMany({
    where: { conversation: { datasetId: id, externalId: "poison" } },
    data: { attempts: 5 },
  });
  await work();
  expect((await getDataset(owner, id)).results).toMatchObject({ classified: 2, failed: 1 });
  const poison = (await exported(owner, id))[1];
  expect(poison.turns[0].scores).toBeUndefined();
  expect(poison.turns[0].unclassified).toMatch(/failed/);
});

test("cancelling drops a run that scored nothing, and leaves waiting conversations not classified", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [cleanBooking("a")]);
  await upload(owner, id, [cleanBooking("b")]);
  await importNextFile();
  await startRuns(owner, { datasetIds: [id], classifier: "builtin" });
  await cancelWork(owner, id);
  expect(await classifyNextBatch()).toBe(false);
  const [scored, waiting] = await exported(owner, id);
  expect(scored.turns[0].scores).toHaveProperty("echoing");
  expect(waiting.turns[0].unclassified).toBeTruthy();
});

test("a conversation mostly in another language is not classified, whatever its English line scores", async () => {
  const owner = await newOwner();
  const russian = { speaker: "guest", content: "Здравствуйте, я хочу забронировать тихий номер на две ночи." };
  const mixed = echoingBooking("mixed");
  const id = await datasetOf(owner, [{ ...mixed, turns: [...mixed.turns, ...Array(7).fill(russian)] }]);
  expect((await getDataset(owner, id)).results).toMatchObject({ classified: 0, unclassified: 1 });
  expect(await db().flag.count({ where: { result: { run: { datasetId: id } } } })).toBe(0);
});

test("a conversation that makes the classifier throw fails with the cause, and the rest go on", async () => {
  const owner = await newOwner();
  vi.spyOn(await loadReaderOf("builtin"), "read").mockRejectedValueOnce(new Error("Out of range."));
  const id = await datasetOf(owner, many(3, cleanBooking));
  expect(await getDataset(owner, id)).toMatchObject({ status: "ready", results: { classified: 2, failed: 1 } });
  expect((await exported(owner, id)).flatMap(({ error }) => error ?? [])).toEqual(["Out of range."]);
});

test("a run is held up only until it stores a result, and only while it has work", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [cleanBooking("a")]);
  const holdUp = () => db().run.updateMany({ where: { datasetId: id }, data: HELD_UP });
  const conversation = cleanBooking("b");
  await upload(owner, id, [conversation, cleanBooking("c")]);
  await importNextFile();
  await holdUp();
  expect(await getDataset(owner, id)).toMatchObject(HELD_UP);

  const { runId, conversationId } = await db().result.findFirst({
    where: { run: { datasetId: id }, state: "pending" },
  });
  await storeResults({ id: runId, datasetId: id }, [{ id: conversationId, conversation, error: "Any outcome." }]);
  expect(await getDataset(owner, id)).toMatchObject({ status: "classifying", obstacle: null });

  await holdUp();
  await cancelWork(owner, id);
  expect(await getDataset(owner, id)).toMatchObject({ status: "ready", obstacle: null });
});
