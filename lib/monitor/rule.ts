import { greatest } from "d3-array";
import { HOUR_MS } from "@/lib/duration";
import { rateOf, type Tally } from "./alert";
import { logEvidence, logLimit } from "./evidence";

/** A handful of conversations can fail for one reason, and so is never an incident. */
const FEWEST_FLAGGED = 5;
const FEWEST_IN_PAST = 30;
/** In heavy traffic the daily rhythm alone is a sure rise, so one must also be this large. */
const LEAST_RISE = 1.25;
/** Shorter spans catch a steep rise long before it has filled the whole window. */
const RISE_SPANS = [1, 1 / 4, 1 / 16, 1 / 64];

export interface Rule {
  /** Null compares the rate with its own recent past. */
  above: number | null;
  hours: number;
}

/** `pending` conversations are not yet classified, and are not among `conversations`. */
export interface Count extends Tally {
  pending: number;
}

/** How far back the past goes from a span's start. At least a week, so that it holds every weekday. */
export const pastMs = ({ hours }: Rule) => 7 * Math.max(24, hours) * HOUR_MS;

/** The spans that `findIncident` needs counted, each ending now. */
export function spansOf(rule: Rule): number[] {
  const window = rule.hours * HOUR_MS;
  return rule.above === null ? [window + pastMs(rule), ...RISE_SPANS.map((part) => part * window)] : [window];
}

/**
 * The span, if any, in which the rule is surely broken. Pending conversations are taken to be clean, and young ones
 * count as they stand. Both can only gain flags, so neither can cause a false alert.
 */
export function findIncident(rule: Rule, counts: Count[]): { spanMs: number } | undefined {
  const [whole] = counts;
  if (!whole) return undefined;
  const tried = spansOf(rule).map((spanMs, place) => {
    const recent = counts[place];
    if (!recent || recent.flagged < FEWEST_FLAGGED) return { spanMs, margin: -1 };
    return {
      spanMs,
      margin: rule.above === null ? overPast(recent, whole, spanMs) : overLimit(recent, rule.above, spanMs),
    };
  });
  const strongest = greatest(tried, ({ margin }) => margin);
  return strongest && strongest.margin >= 0 ? { spanMs: strongest.spanMs } : undefined;
}

function overLimit({ flagged, conversations, pending }: Count, above: number, spanMs: number): number {
  const trials = conversations + pending;
  return logEvidence(flagged, trials, above) - logLimit(spanMs, trials);
}

/** At any steady rate, a flagged conversation is no likelier to be recent than any other. So that rate need not be known. */
function overPast(recent: Count, whole: Count, spanMs: number): number {
  const past = { conversations: whole.conversations - recent.conversations, flagged: whole.flagged - recent.flagged };
  const trials = recent.conversations + recent.pending;
  if (past.conversations < FEWEST_IN_PAST || recent.flagged / trials < LEAST_RISE * rateOf(past)) return -1;
  const evidence = logEvidence(recent.flagged, whole.flagged, trials / (trials + past.conversations));
  return evidence - logLimit(spanMs / RISE_SPANS.length, trials);
}

/** The rate to which an incident must fall. It lies well under what opens one, so that alerts do not flap. */
export function calmRate({ above }: Rule, before: Tally): number {
  return above ?? Math.max(LEAST_RISE * rateOf(before), rateOf(before) + 0.01);
}

/** Enough conversations that a lucky run of clean ones does not end an incident. */
export const fewestToEnd = (calm: number) => Math.round(Math.min(500, Math.max(30, 8 / calm)));

/** Here pending conversations are taken to be flagged. */
export function hasRecovered(calm: number, { flagged, conversations, pending }: Count): boolean {
  return conversations >= fewestToEnd(calm) && flagged + pending <= calm * (conversations + pending);
}
