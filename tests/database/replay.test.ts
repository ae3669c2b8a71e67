import { rollup } from "d3-array";
import { expect, test } from "vitest";
import { REPLAY_CONVERSATIONS } from "@/lib/sample";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { setPlaying, startReplay } from "@/lib/server/replay/control";
import { playNextStep } from "@/lib/server/replay/play";
import { replayScript } from "@/lib/server/replay/script";
import { exported, newOwner } from "./workspace";

async function stepNow(datasetId, data = {}) {
  await db().replay.update({ where: { datasetId }, data: { leaseUntil: null, ...data } });
  return playNextStep();
}

test("the script plays the cure and then the baseline, in order of time, up to its start", async () => {
  const end = new Date("2026-03-07T12:00:00Z");
  const script = await replayScript(end);
  const times = script.flatMap(({ turns }) => turns.map(({ time }) => time));
  const variants = rollup(
    script,
    (some) => some.length,
    ({ conversation, metadata }) => `${metadata.prompt_version} ${conversation.match(/structured|baseline/)}`,
  );
  expect([...variants]).toEqual([
    ["v1 structured", REPLAY_CONVERSATIONS / 2],
    ["v2 baseline", REPLAY_CONVERSATIONS / 2],
  ]);
  expect(times).toEqual(times.toSorted());
  expect([times[0], times.at(-1) < end.toISOString()]).toEqual(["2026-03-01T12:00:00.000Z", true]);
  expect(await replayScript(end)).toEqual(script);
});

test("a replay can be stopped and continued, doubles nothing when a step is played again, and ends", async () => {
  const owner = await newOwner();
  const { id } = await startReplay(owner);
  await stepNow(id);
  const first = await exported(owner, id);
  expect(await getDataset(owner, id)).toMatchObject({ isSample: true, replay: { sent: first.length, playing: true } });

  await setPlaying(owner, id, false);
  expect(await stepNow(id)).toBe(false);
  await setPlaying(owner, id, true);
  expect(await stepNow(id, { sent: 0 })).toBe(true);
  expect(await exported(owner, id)).toEqual(first);

  await cancelWork(owner, id);
  expect(await stepNow(id)).toBe(false);
  await stepNow(id, { playing: true, sent: REPLAY_CONVERSATIONS - 1 });
  await setPlaying(owner, id, true);
  expect(await getDataset(owner, id)).toMatchObject({
    conversations: first.length + 1,
    replay: { sent: REPLAY_CONVERSATIONS, playing: false },
  });
});
