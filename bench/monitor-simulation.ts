import { bisectRight } from "d3-array";
import { randomBinomial, randomExponential, randomLcg, randomPoisson } from "d3-random";
import { DAY_MS, HOUR_MS } from "@/lib/duration";
import type { Count, Rule } from "@/lib/monitor/rule";
import { calmRate, fewestToEnd, findIncident, hasRecovered, pastMs, spansOf } from "@/lib/monitor/rule";
import { hasStopped, RHYTHM_MS, SHORTEST_SILENCE_MS } from "@/lib/monitor/silence";

export interface Setting {
  rule: Rule;
  perDay: number;
  /** The true rate before the monitor starts, and from then on. */
  rates: [number, number];
  days: number;
  /** The time between checks. */
  tickMs: number;
}

/** Runs a monitor over random traffic, and yields the time of each alert that opens. */
export function* simulateAlerts({ rule, perDay, rates, days, tickMs }: Setting, seed: number): Generator<number> {
  const random = randomLcg(seed);
  const arrivals = randomPoisson.source(random)((perDay * tickMs) / DAY_MS);
  const binomial = randomBinomial.source(random);
  const spans = spansOf(rule).map((span) => Math.round(span / tickMs));
  const start = Math.max(...spans);
  // Running totals, by tick.
  const [totals, flags] = [[0], [0]];
  const between = (from: number, to: number): Count => ({
    conversations: (totals[to] ?? 0) - (totals[from] ?? 0),
    flagged: (flags[to] ?? 0) - (flags[from] ?? 0),
    pending: 0,
  });
  let open: { from: number; calm: number } | undefined;
  for (let tick = 1; tick <= start + (days * DAY_MS) / tickMs; tick++) {
    const arrived = arrivals();
    totals.push((totals[tick - 1] ?? 0) + arrived);
    flags.push((flags[tick - 1] ?? 0) + (arrived && binomial(arrived, rates[tick > start ? 1 : 0])()));
    if (tick <= start) continue;
    const incident = findIncident(
      rule,
      spans.map((span) => between(tick - span, tick)),
    );
    if (incident && !open) {
      const from = tick - Math.round(incident.spanMs / tickMs);
      open = { from, calm: calmRate(rule, between(Math.round(from - pastMs(rule) / tickMs), from)) };
      yield (tick - start) * tickMs;
    } else if (open && !incident) {
      const latest = bisectRight(totals, (totals[tick] ?? 0) - fewestToEnd(open.calm)) - 1;
      const from = Math.max(open.from, Math.min(latest, tick - Math.round((rule.hours * HOUR_MS) / tickMs)));
      const hasLasted = rule.above === null && (tick - open.from) * tickMs > pastMs(rule);
      if (hasLasted || hasRecovered(open.calm, between(from, tick))) open = undefined;
    }
  }
}

/** How often data that never stops is said to have, in a dataset's first 90 days. Office hours are 9 to 5 on weekdays. */
export function falseSilences(perDay: number, inOfficeHours: boolean, seed: number): number {
  const wait = randomExponential.source(randomLcg(seed))(perDay / DAY_MS);
  const isOpen = (ms: number) => !inOfficeHours || ((ms / DAY_MS) % 7 < 5 && ms % DAY_MS < 8 * HOUR_MS);
  const times: number[] = [];
  let alerts = 0;
  for (let now = wait(); now < 90 * DAY_MS; now += wait()) {
    if (!isOpen(now)) continue;
    const last = times.at(-1) ?? now;
    if (now - last > SHORTEST_SILENCE_MS) {
      const recent = times.slice(bisectRight(times, last - RHYTHM_MS));
      const gaps = Float64Array.from(recent, (time, place) => time - (recent[place - 1] ?? time)).sort();
      const [longestGapMs = 0, secondGapMs = 0] = gaps.reverse();
      const spanMs = last - (recent[0] ?? last);
      const ageMs = last - (times[0] ?? last);
      if (hasStopped(now - last, { ageMs, arrivals: recent.length, spanMs, longestGapMs, secondGapMs })) alerts++;
    }
    times.push(now);
  }
  return alerts;
}
