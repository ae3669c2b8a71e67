import { sum } from "d3-array";
import { db, sql } from "../db/client";
import { isServiceError } from "../errors";
import { type Claim, runTask } from "../jobs/task";
import { admit } from "../live/admit";
import { appendAll } from "../live/store";
import { lockDataset } from "../query/dataset";
import { replayScript } from "./script";

/** With the rest between steps, this is slow enough to watch, and for the classifier to keep up with. */
const STEP_CONVERSATIONS = 15;
const REST_MS = 400;

/** Sends the next few conversations of one replay. */
export function playNextStep(): Promise<boolean> {
  return runTask({
    table: "Replay",
    key: "datasetId",
    due: sql`playing`,
    order: sql`"leaseUntil" NULLS FIRST`,
    shownOn: null,
    work: playStep,
    giveUp: async ({ ids: [datasetId] }) => {
      await db().replay.updateMany({ where: { datasetId }, data: { playing: false } });
    },
  });
}

async function playStep({ ids: [datasetId], leaseId }: Claim): Promise<void> {
  const replay = await db().replay.findUnique({ where: { datasetId } });
  if (!replay) return;
  const script = await replayScript(replay.createdAt);
  const next = script.slice(replay.sent, replay.sent + STEP_CONVERSATIONS);
  const step = (await isAdmitted(
    datasetId,
    sum(next, ({ turns }) => turns.length),
  ))
    ? next
    : [];
  const sent = replay.sent + step.length;
  await db().$transaction(async (tx) => {
    if (!(await lockDataset(tx, datasetId))) return;
    const held = await tx.$executeRaw`
      UPDATE "Replay" SET sent = ${sent}, playing = ${sent < script.length}, attempts = 0,
        "leaseId" = NULL, "leaseUntil" = now() + ${REST_MS} * interval '1 millisecond'
      WHERE "datasetId" = ${datasetId} AND "leaseId" = ${leaseId}`;
    if (held > 0) await appendAll(tx, datasetId, step);
  });
}

/** Past the operator's limits a replay waits, as any sender does. */
async function isAdmitted(datasetId: string, turns: number): Promise<boolean> {
  try {
    await admit(datasetId, turns);
    return true;
  } catch (error) {
    if (isServiceError(error) && error.code === "too_many_turns") return false;
    throw error;
  }
}
