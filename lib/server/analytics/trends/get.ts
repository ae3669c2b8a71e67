import { sum } from "d3-array";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { NO_POINT } from "@/lib/api/routes/drift-point";
import type { TrendPoint, TrendQuery } from "@/lib/api/routes/trends";
import { clip } from "@/lib/display";
import { wilsonShare } from "@/lib/stats/intervals";
import type { Counts } from "@/lib/trend/shift";
import type { Span, Step } from "@/lib/trend/steps";
import type { Actor } from "../../access/actor";
import { type DatasetDetail, scopeOf } from "../../datasets/get";
import { ServiceError } from "../../errors";
import { listLabels } from "../../labels/list";
import { searchOnce } from "../../query/found";
import { SummaryStore } from "../overview/store";
import { findCalendar } from "./calendar";
import { countLines, countSteps } from "./counts";
import { followSettings } from "./settings";

const MOST_POINTS = 10_000;
const MOST_DRAWN = 240;

/** One label's trend, as the API gives it. It is counted afresh each time. */
export async function labelTrend(actor: Actor, dataset: DatasetDetail, query: TrendQuery) {
  const { label, step, split } = query;
  await requireScored(actor, dataset, label);
  const found = await searchOnce(actor, dataset, query);
  const selection = { ...scopeOf(dataset), query: { ...query, ...NO_POINT }, found };
  const { spans, classified } = await findCalendar(actor, selection, MOST_POINTS, step);
  const steps = await countSteps(actor, selection, spans);
  const lines = split ? await countLines(actor, selection, steps, label, split) : [];
  return {
    points: steps.map((each) => toPoint({ ...each, flagged: each.flagged.get(label) ?? 0 })),
    lines: lines.map(({ name, steps }) => ({ name, points: steps.map(toPoint) })),
    earlier: spans.length < MOST_POINTS ? 0 : classified - sum(steps, ({ conversations }) => conversations),
  };
}

/** A label that the run does not score would otherwise read as a clean 0%. */
async function requireScored(actor: Actor, dataset: DatasetDetail, label: string): Promise<void> {
  const scored = Object.keys(dataset.run?.thresholds ?? {});
  const known = scored.length > 0 ? scored : (await listLabels(actor)).map(({ id }) => id);
  if (known.includes(label)) return;
  throw new ServiceError(
    "invalid",
    `Label: This dataset is not scored for "${clip(label, 60)}". Use one of ${known.join(", ")}.`,
  );
}

function toPoint({ start, end, conversations, flagged }: Span & Counts): TrendPoint {
  const { value: rate, low, high } = wilsonShare(flagged / conversations, conversations)();
  return {
    start: new Date(start).toISOString(),
    end: new Date(end).toISOString(),
    conversations,
    flagged,
    rate,
    low,
    high,
  };
}

interface TrendChoice {
  label: string;
  step?: Step;
  split?: string;
  /** The dataset's metadata keys. */
  keys: string[];
}

export type DatasetTrend = Awaited<ReturnType<typeof datasetTrend>>;

const store = new SummaryStore(async (actor, selection, { label, step: asked, split, keys }: TrendChoice) => {
  const { step, spans, classified, byArrival } = await findCalendar(actor, selection, MOST_DRAWN, asked);
  const steps = await countSteps(actor, selection, spans);
  return {
    step,
    steps,
    classified,
    byArrival,
    earlier: spans.length < MOST_DRAWN ? 0 : classified - sum(steps, ({ conversations }) => conversations),
    lines: split ? await countLines(actor, selection, steps, label, split) : null,
    settings: await followSettings(actor, selection, steps, keys),
  };
});

/** What the Trends page shows: every label's counts, one label's lines, and where the agents' settings changed. */
export function datasetTrend(actor: Actor, dataset: DatasetDetail, filter: ConversationQuery, choice: TrendChoice) {
  return store.get(actor, dataset, filter, choice);
}
