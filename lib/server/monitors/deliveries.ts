import { deliveryStateSchema, eventSchema } from "@/lib/monitor/delivery";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import type { Delivery } from "../db/generated/client";
import { readJson } from "../db/stored";
import { isServiceError, ServiceError } from "../errors";
import { postWebhook } from "../webhooks/post";
import { findMonitor } from "./find";
import { newDeliveryId } from "./incidents";
import { writeMessage } from "./message";
import { openWebhook } from "./webhook";

const LATEST = 50;

function summary({ id, event, state, tries, dueAt, createdAt }: Delivery) {
  return {
    id,
    event: eventSchema.parse(event),
    state: deliveryStateSchema.parse(state),
    tries: readJson("Delivery.tries", tries),
    nextTryAt: state === "pending" ? dueAt : null,
    createdAt,
  };
}

export async function listDeliveries(actor: Actor, monitorId: string) {
  await findMonitor(actor, monitorId);
  const rows = await db().delivery.findMany({ where: { monitorId }, orderBy: { createdAt: "desc" }, take: LATEST });
  return rows.map(summary);
}

/** Sent at once and not retried, since someone is waiting to see how it went. */
export async function sendTest(actor: Actor, monitorId: string) {
  const monitor = await findMonitor(actor, monitorId);
  const webhook = openWebhook(monitor);
  if (isServiceError(webhook)) throw webhook;
  if (!webhook) throw new ServiceError("conflict", "This monitor has no webhook. Give it one first.");
  const id = newDeliveryId();
  const event = "monitor.test";
  const outcome = await postWebhook(webhook, id, await writeMessage(monitor, webhook.url, event, null));
  const state = outcome.error ? "failed" : "delivered";
  return summary(await db().delivery.create({ data: { id, monitorId, event, state, tries: [outcome] } }));
}
