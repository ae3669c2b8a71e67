import { eventSchema, RETRY_SECONDS } from "@/lib/monitor/delivery";
import { db, sql } from "../db/client";
import { readJson } from "../db/stored";
import { isServiceError } from "../errors";
import { runTask } from "../jobs/task";
import { postWebhook } from "../webhooks/post";
import { writeMessage } from "./message";
import { openWebhook } from "./webhook";

/** Side by side, so that one slow receiver holds up no other. */
const AT_ONCE = 16;
/** By Standard Webhooks, the receiver wants no more. */
const GONE = 410;
const KEY_WAIT_SECONDS = 30;

export function sendNextDeliveries(signal?: AbortSignal): Promise<boolean> {
  return runTask(
    {
      table: "Delivery",
      // The end of an alert never overtakes its opening.
      due: sql`state = 'pending' AND "dueAt" <= ${new Date().toISOString()}::timestamptz AND NOT (event = 'alert.ended'
        AND "alertId" IN (SELECT "alertId" FROM "Delivery" WHERE state = 'pending' AND event = 'alert.opened'))`,
      order: sql`"dueAt"`,
      size: AT_ONCE,
      shownOn: null,
      work: async ({ ids, leaseId }) => {
        await Promise.all(ids.map((id) => send(id, leaseId)));
      },
      giveUp: async ({ ids: [id], leaseId }) => {
        await db().delivery.updateMany({ where: { id, leaseId }, data: { state: "failed" } });
      },
    },
    signal,
  );
}

/** A crash after the request sends it again, under the id by which the receiver knows it for a repeat. */
async function send(id: string, leaseId: string): Promise<void> {
  const delivery = await db().delivery.findUnique({ where: { id }, include: { monitor: true, alert: true } });
  if (!delivery) return;
  const { monitor, alert, event } = delivery;
  const webhook = openWebhook(monitor);
  const isLocked = isServiceError(webhook);
  const outcome =
    webhook && !isLocked
      ? await postWebhook(webhook, id, await writeMessage(monitor, webhook.url, eventSchema.parse(event), alert))
      : { at: new Date().toISOString(), status: null, error: webhook?.message ?? "The webhook was removed." };
  // Waiting for the key uses up no try.
  const tries = readJson("Delivery.tries", delivery.tries).filter(({ waitsForKey }) => !waitsForKey);
  const retry = webhook && outcome.status !== GONE ? RETRY_SECONDS[tries.length] : undefined;
  const wait = isLocked ? KEY_WAIT_SECONDS : retry;
  const next = wait ? { dueAt: new Date(Date.now() + 1000 * wait) } : { state: "failed" };
  await db().delivery.updateMany({
    where: { id, leaseId },
    data: {
      ...(outcome.error ? next : { state: "delivered" }),
      tries: [...tries, isLocked ? { ...outcome, waitsForKey: true } : outcome],
      attempts: 0,
      leaseId: null,
      leaseUntil: null,
    },
  });
}
