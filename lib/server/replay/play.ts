import { systemActor } from "../access/actor";
import { db, sql } from "../db/client";
import { isServiceError } from "../errors";
import { type Claim, runTask } from "../jobs/task";
import { appendTurns } from "../live/append";
import { replayScript } from "./script";

/** With the rest between steps, this is slow enough to watch, and for the classifier to keep up with. */
const STEP_CONVERSATIONS = 6;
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
  const replay = await db().replay.findUnique({ where: { datasetId }, include: { dataset: true } });
  if (!replay) return;
  const script = await replayScript(replay.createdAt);
  let { sent } = replay;
  try {
    // Turns have keys, so a step that was cut short can be played again.
    for (const addition of script.slice(sent, sent + STEP_CONVERSATIONS)) {
      await appendTurns(systemActor(replay.dataset.workspaceId), datasetId, addition);
      sent++;
    }
  } catch (error) {
    // Past the operator's limits it waits, as any sender does. A deleted dataset takes the replay with it.
    if (!isServiceError(error) || !["too_many_turns", "not_found"].includes(error.code)) throw error;
  }
  await db().$executeRaw`
    UPDATE "Replay" SET sent = ${sent}, playing = playing AND ${sent < script.length}, attempts = 0,
      "leaseId" = NULL, "leaseUntil" = now() + ${REST_MS} * interval '1 millisecond'
    WHERE "datasetId" = ${datasetId} AND "leaseId" = ${leaseId}`;
}
