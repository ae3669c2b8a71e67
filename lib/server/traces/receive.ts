import { sum } from "d3-array";
import type { JsonObject } from "@/lib/import/records/json";
import { itemsOf } from "@/lib/otlp/items";
import { maskTelemetry } from "@/lib/otlp/mask";
import type { Rejected } from "@/lib/otlp/respond";
import type { Signal } from "@/lib/otlp/schema";
import type { Actor } from "../access/actor";
import { findDatasetToSendTo, type Sender } from "../access/sender";
import { db } from "../db/client";
import { notFound, ServiceError } from "../errors";
import { admit } from "../live/admit";
import { refuseWhileUndoing } from "../live/standing-import";
import { lockDataset } from "../query/dataset";
import { maskerForSenders } from "../secrets/masking";
import { storeItems, TRACE_FULL } from "./store-items";

/** How far a worker may fall behind with a dataset's traces. */
const BACKLOG = { traces: 10_000, bytes: 256 * 1024 ** 2, retrySeconds: 5 };
/** A model call usually adds what it was asked and what it answered. */
const TURNS_PER_CALL = 2;

/** Stores a request's spans or log records for good, and says how many it had to leave out. A repeat changes nothing. */
export async function receiveTelemetry(
  caller: Actor | Sender,
  datasetId: string,
  signal: Signal,
  records: JsonObject[],
): Promise<Rejected | undefined> {
  const dataset = await findDatasetToSendTo(caller, datasetId);
  if (records.length === 0) return undefined;
  const kept = dataset.mask ? maskTelemetry(await maskerForSenders(dataset), records) : records;
  const { items, rejected } = itemsOf(signal, kept);
  if (items.some(({ matters }) => matters)) {
    await requireRoom(datasetId);
    await admit(datasetId, TURNS_PER_CALL * sum(items, ({ isModelCall }) => Number(isModelCall)));
  }
  return db().$transaction(async (tx) => {
    // Before the feed, as the worker does, or the two can deadlock.
    if (!(await lockDataset(tx, datasetId))) throw notFound("dataset");
    await refuseWhileUndoing(tx, datasetId);
    await tx.$executeRaw`
      INSERT INTO "TraceFeed" (id) VALUES (${datasetId}) ON CONFLICT (id) DO UPDATE SET "arrivedAt" = now()`;
    const { added, modelCalls, refused } = await storeItems(tx, datasetId, items);
    const count = (rejected?.count ?? 0) + refused;
    const reason = rejected?.reason ?? TRACE_FULL;
    const arrivals =
      signal === "traces"
        ? { spans: { increment: added }, modelCalls: { increment: modelCalls } }
        : { messageLogs: { increment: added }, otherLogs: { increment: records.length - items.length } };
    await tx.traceFeed.updateMany({
      where: { id: datasetId },
      data: { ...arrivals, ...(count > 0 && { rejected: { increment: count }, lastRejection: reason }) },
    });
    return count > 0 ? { count, reason } : undefined;
  });
}

/** Traces that wait for a parent do not count, since refusing requests would keep that parent out. */
async function requireRoom(datasetId: string): Promise<void> {
  const [{ isFull }] = await db().$queryRaw<[{ isFull: boolean | null }]>`
    SELECT count(*) >= ${BACKLOG.traces} OR sum(bytes) >= ${BACKLOG.bytes} AS "isFull" FROM "Trace"
    WHERE "datasetId" = ${datasetId} AND "waitingSince" IS NOT NULL AND "dueAt" <= now()`;
  if (!isFull) return;
  const message = "This dataset has too many traces waiting to be read. Send these again later.";
  throw new ServiceError("too_many_turns", message, BACKLOG.retrySeconds);
}
