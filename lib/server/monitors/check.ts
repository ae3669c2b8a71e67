import type { Ending, Opening } from "@/lib/monitor/alert";
import { db, sql } from "../db/client";
import { type Claim, MADE_PROGRESS, runTask } from "../jobs/task";
import type { Monitor } from "./find";
import { endAlert, openAlert, openAlerts } from "./incidents";
import { rateEnding, rateOpening } from "./judge-rate";
import { silenceEnding, silenceOpening } from "./judge-silence";

/** A monitor rests longer the longer its check took, so that it cannot starve other work, but alerts within a minute. */
const REST = { factor: 30, leastMs: 5000, mostMs: 40_000 };
const AFTER_FAULTS_MS = 5 * 60_000;
const RELEASED = { leaseId: null, leaseUntil: null };

export function checkNextMonitor(signal?: AbortSignal): Promise<boolean> {
  return runTask(
    {
      table: "Monitor",
      due: sql`NOT paused AND "dueAt" <= ${new Date().toISOString()}::timestamptz`,
      order: sql`"dueAt"`,
      work: check,
      giveUp: async ({ ids: [id], leaseId }) => {
        const obstacle = "its checks keep failing, and the server's log says why";
        const dueAt = new Date(Date.now() + AFTER_FAULTS_MS);
        await db().monitor.updateMany({ where: { id, leaseId }, data: { ...RELEASED, attempts: 0, obstacle, dueAt } });
      },
    },
    signal,
  );
}

async function check({ ids: [id], leaseId }: Claim): Promise<void> {
  const now = Date.now();
  const monitor = await db().monitor.findUnique({ where: { id } });
  if (!monitor) return;
  const { openings, endings } = await findChanges(monitor, now);
  const rest = Math.min(REST.mostMs, Math.max(REST.leastMs, REST.factor * (Date.now() - now)));
  await db().$transaction(async (tx) => {
    // Only the lease's holder gets past this, and a change to the monitor takes the lease away. So nothing is doubled.
    const held = await tx.monitor.updateMany({
      where: { id, leaseId },
      data: { ...MADE_PROGRESS, ...RELEASED, checkedAt: new Date(now), dueAt: new Date(Date.now() + rest) },
    });
    if (held.count === 0) return;
    for (const opening of openings) await openAlert(tx, monitor, opening, now);
    for (const [alertId, ending] of endings) await endAlert(tx, monitor, alertId, ending, now);
  });
}

/** A rate and a silence are separate incidents, and each has at most one open alert. */
async function findChanges(monitor: Monitor, now: number) {
  const open = await openAlerts(db(), monitor.id);
  const endings = new Map<string, Ending>();
  for (const { id, opening } of open) {
    const ending = await (opening.kind === "silence"
      ? silenceEnding(monitor, opening)
      : rateEnding(monitor, opening, now));
    if (ending) endings.set(id, ending);
  }
  const kinds = open.map(({ opening }) => opening.kind);
  const openings: (Opening | undefined)[] = [
    kinds.some((kind) => kind !== "silence") ? undefined : await rateOpening(monitor, now),
    kinds.includes("silence") ? undefined : await silenceOpening(monitor, now),
  ];
  return { openings: openings.filter((opening) => opening !== undefined), endings };
}
