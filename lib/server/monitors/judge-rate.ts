import { HOUR_MS } from "@/lib/duration";
import type { Ending, RateOpening, Tally } from "@/lib/monitor/alert";
import { calmRate, fewestToEnd, findIncident, hasRecovered, pastMs, spansOf } from "@/lib/monitor/rule";
import { listHidden } from "../query/visibility";
import { combine, countGrown, countSince, findExamples, NOTHING, type Watched } from "./counts";
import type { Monitor } from "./find";
import { watchedRun } from "./watched-run";

const tally = ({ conversations, flagged }: Tally): Tally => ({ conversations, flagged });

async function watch({ datasetId, label }: Monitor, now: number): Promise<Watched | undefined> {
  const run = await watchedRun(datasetId);
  return run?.labels.includes(label) ? { datasetId, runId: run.id, label, now, keptMs: run.keptMs } : undefined;
}

async function incidentIn(monitor: Monitor, watched: Watched) {
  const starts = spansOf(monitor).map((span) => watched.now - span);
  return findIncident(monitor, await countSince(watched, starts));
}

/** Every conversation decides, but an alert's numbers and examples leave out those that anyone must read blind. */
async function forShowing(watched: Watched): Promise<Watched> {
  return { ...watched, without: await listHidden(null, [watched.datasetId]) };
}

export async function rateOpening(monitor: Monitor, now: number): Promise<RateOpening | undefined> {
  const watched = await watch(monitor, now);
  const incident = watched && (await incidentIn(monitor, watched));
  if (!watched || !incident) return undefined;
  const from = Math.floor(now - incident.spanMs);
  const starts = [now - Math.max(...spansOf(monitor)), from];
  const shown = await forShowing(watched);
  const [[all = NOTHING], [whole = NOTHING, recent = NOTHING]] = await Promise.all([
    countSince(watched, starts),
    countSince(shown, starts),
  ]);
  const facts = {
    label: monitor.label,
    from,
    counted: tally(recent),
    withheld: shown.without?.length ? Math.max(0, all.conversations - whole.conversations) : 0,
    examples: await findExamples(shown, from),
  };
  return monitor.above === null
    ? { kind: "rise", before: tally(combine(whole, recent, -1)), ...facts }
    : { kind: "above", above: monitor.above, ...facts };
}

export async function rateEnding(monitor: Monitor, opening: RateOpening, now: number): Promise<Ending | undefined> {
  const watched = await watch(monitor, now);
  if (!watched || (await incidentIn(monitor, watched))) return undefined;
  const calm = calmRate(monitor, opening.kind === "rise" ? await pastOf(monitor, watched, opening) : NOTHING);
  const count = (scope: Watched) => countGrown(scope, opening.from, monitor.hours * HOUR_MS, fewestToEnd(calm));
  if (hasRecovered(calm, await count(watched)))
    return { reason: "recovered", counted: tally(await count(await forShowing(watched))) };
  return opening.kind === "rise" && now - opening.from > pastMs(monitor) ? { reason: "lasted" } : undefined;
}

/** Counted again, since the classifier may have changed. Deleted conversations leave only the alert's own count. */
async function pastOf(monitor: Monitor, watched: Watched, opening: { from: number; before: Tally }): Promise<Tally> {
  const [whole = NOTHING, since = NOTHING] = await countSince(watched, [opening.from - pastMs(monitor), opening.from]);
  const past = combine(whole, since, -1);
  return 2 * past.conversations >= opening.before.conversations ? past : opening.before;
}
