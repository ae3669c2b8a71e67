import { labelNamer } from "@/lib/labels/catalogue";
import { alertTitle, endingText, openingText } from "@/lib/monitor/words";
import type { Actor } from "../access/actor";
import { db, type Prisma } from "../db/client";
import { readJson } from "../db/stored";
import { listLabels } from "../labels/list";
import { findDataset } from "../query/dataset";
import { countHiddenByDataset } from "../query/visibility";
import { alertPath, quoteExamples } from "./examples";

const LATEST = 20;
const BLIND = "Its numbers are hidden from you until you have finished your blind reading.";

export type AlertSummary = Awaited<ReturnType<typeof listAlerts>>[number];
export type OpenAlert = Awaited<ReturnType<typeof listOpenAlerts>>[number];

/** Open ones first, and then the latest. */
export async function listAlerts(actor: Actor, datasetId: string) {
  await findDataset(actor, datasetId);
  const alerts = await describeAlerts(actor, { monitor: { datasetId } });
  return Promise.all(
    alerts.map(async ({ opening, shown }) => ({ ...shown, examples: await quoteExamples(actor, datasetId, opening) })),
  );
}

/** What needs attention now, in one dataset or the whole workspace. */
export async function listOpenAlerts(actor: Actor, datasetId?: string) {
  const monitor = { datasetId, paused: false, dataset: { workspaceId: actor.workspaceId } };
  return (await describeAlerts(actor, { endedAt: null, monitor })).map(({ shown }) => shown);
}

async function describeAlerts(actor: Actor, where: Prisma.AlertWhereInput) {
  const rows = await db().alert.findMany({
    where,
    orderBy: [{ endedAt: { sort: "desc", nulls: "first" } }, { openedAt: "desc" }],
    take: LATEST,
    include: { monitor: { select: { paused: true, dataset: { select: { id: true, name: true } } } } },
  });
  if (rows.length === 0) return [];
  const [labels, hidden] = await Promise.all([listLabels(actor), countHiddenByDataset(actor)]);
  return rows.map(({ id, monitorId, openedAt, endedAt, monitor: { dataset, paused }, ...stored }) => {
    const opening = readJson("Alert.opening", stored.opening);
    const ending = readJson("Alert.ending", stored.ending);
    // An audit may have been drawn since. The alert's count less the reader's own would give its flags away.
    const isBlind = hidden.has(dataset.id) && opening.kind !== "silence";
    const shown = {
      id,
      monitorId,
      kind: opening.kind,
      label: opening.kind === "silence" ? null : opening.label,
      title: alertTitle(opening, labelNamer(labels), dataset.name),
      detail: isBlind ? BLIND : openingText(opening, openedAt),
      ending: ending && endingText(opening, isBlind ? { reason: ending.reason } : ending),
      path: alertPath(dataset.id, opening),
      isPaused: paused,
      openedAt,
      endedAt,
    };
    return { opening, shown };
  });
}
