import { HOUR_MS } from "@/lib/duration";
import { BUILTIN_LABELS } from "@/lib/labels/catalogue";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { isServiceError } from "../errors";
import { findDataset } from "../query/dataset";
import { watchedRun } from "./watched-run";
import { openWebhook } from "./webhook";

export type MonitorSummary = Awaited<ReturnType<typeof listMonitors>>[number];

/** With neither the secret nor the webhook's path, which for Slack is the credential. */
export async function listMonitors(actor: Actor, datasetId: string) {
  await findDataset(actor, datasetId);
  const monitors = await db().monitor.findMany({
    where: { datasetId },
    orderBy: { createdAt: "asc" },
    include: {
      alerts: { where: { endedAt: null }, select: { id: true } },
      deliveries: { orderBy: { createdAt: "desc" }, take: 1, select: { tries: true } },
    },
  });
  const run = monitors.length > 0 ? await watchedRun(datasetId) : undefined;
  return monitors.map((monitor) => {
    const { id, label, above, hours, includeText, whenSilent, paused, webhookUrl, checkedAt, createdAt } = monitor;
    const fault = readJson("Delivery.tries", monitor.deliveries[0]?.tries ?? []).at(-1)?.error;
    const webhook = openWebhook(monitor);
    const problems = [
      isServiceError(webhook) && webhook.message,
      monitor.obstacle && `It is held up: ${monitor.obstacle}.`,
      run && !run.labels.includes(label) && "The classifier of new conversations does not score this label.",
      run &&
        above === null &&
        run.keptMs <= hours * HOUR_MS &&
        "The dataset keeps too few days for a rise to have a past.",
      webhookUrl && fault && `The webhook did not get the last message. ${fault}`,
    ];
    return {
      id,
      label,
      rule: above === null ? ("rise" as const) : ("above" as const),
      above,
      hours,
      includeText,
      whenSilent,
      paused,
      webhookHost: isServiceError(webhook) ? "an encrypted address" : webhook && new URL(webhook.url).host,
      isAlerting: monitor.alerts.length > 0,
      problem: problems.find(Boolean) || null,
      checkedAt,
      createdAt,
    };
  });
}

/** The labels that new conversations are scored for. */
export async function watchableLabels(actor: Actor, datasetId: string): Promise<string[]> {
  await findDataset(actor, datasetId);
  return (await watchedRun(datasetId))?.labels ?? BUILTIN_LABELS.map(({ id }) => id);
}
