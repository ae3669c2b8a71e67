import type { z } from "zod";
import type { monitorChangeSchema } from "@/lib/api/routes/monitors";
import type { Actor } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db } from "../db/client";
import { findDataset } from "../query/dataset";
import { seal } from "../secrets/seal";
import { newWebhookSecret } from "../webhooks/sign";
import { findMonitor } from "./find";
import { endAlert, openAlerts } from "./incidents";
import { checkedLabel, checkedLimit, sealedWebhook } from "./settings";

/** A paused monitor keeps its open alert, so that resuming it does not announce the same incident again. */
export async function changeMonitor(actor: Actor, id: string, change: z.output<typeof monitorChangeSchema>) {
  const before = await findMonitor(actor, id);
  const { label, rule, above, webhookUrl, ...rest } = change;
  const limit = above ?? (rule === "rise" ? undefined : (before.above ?? undefined));
  const secret = webhookUrl ? newWebhookSecret() : undefined;
  const data = {
    ...rest,
    label: label === undefined ? undefined : await checkedLabel(actor, label),
    above: checkedLimit(rule ?? (limit === undefined ? "rise" : "above"), limit),
    webhookUrl: webhookUrl === undefined ? undefined : sealedWebhook(webhookUrl),
    secret: secret && seal(secret),
  };
  await db().$transaction(async (tx) => {
    const after = await tx.monitor.update({
      where: { id },
      data: { ...data, leaseId: null, leaseUntil: null, attempts: 0, dueAt: new Date() },
    });
    if (!after.webhookUrl)
      await tx.delivery.updateMany({ where: { monitorId: id, state: "pending" }, data: { state: "failed" } });
    const isNewRule = after.label !== before.label || after.above !== before.above || after.hours !== before.hours;
    for (const alert of await openAlerts(tx, id)) {
      const isOver = alert.opening.kind === "silence" ? !after.whenSilent : isNewRule;
      if (isOver) await endAlert(tx, after, alert.id, { reason: "changed" }, Date.now());
    }
  });
  return { id, secret };
}

export async function deleteMonitor(actor: Actor, id: string): Promise<void> {
  const dataset = await findDataset(actor, (await findMonitor(actor, id)).datasetId);
  await db().$transaction((tx) =>
    recordDeletion(actor, tx, "monitor.deleted", dataset, tx.monitor.deleteMany({ where: { id } })),
  );
}
