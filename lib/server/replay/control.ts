import { REPLAY_CONVERSATIONS } from "@/lib/sample";
import type { Actor } from "../access/actor";
import { createDataset } from "../datasets/create";
import { db } from "../db/client";
import { notFound } from "../errors";
import { createMonitor } from "../monitors/create";
import { findDataset } from "../query/dataset";
import { VERSION_HOURS } from "./script";

/** The end of a replay is no outage. */
const MONITOR = { label: "echoing", above: 0.1, hours: VERSION_HOURS, whenSilent: false };

/** Makes a dataset with a monitor, which a worker then fills with the sample as live turns. */
export async function startReplay(actor: Actor, origin?: string) {
  const dataset = await createDataset(actor, { name: "Replayed sample", isSample: true });
  await createMonitor(actor, dataset.id, MONITOR, origin);
  await db().replay.create({ data: { datasetId: dataset.id } });
  return dataset;
}

export async function setPlaying(actor: Actor, datasetId: string, playing: boolean): Promise<void> {
  await findDataset(actor, datasetId, "editor");
  if ((await db().replay.count({ where: { datasetId } })) === 0) throw notFound("replay");
  await db().replay.updateMany({
    where: { datasetId, sent: { lt: REPLAY_CONVERSATIONS } },
    // A step under way loses its lease, and so stores nothing.
    data: { playing, attempts: 0, leaseId: null, leaseUntil: null },
  });
}
