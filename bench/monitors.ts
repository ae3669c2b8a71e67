// Prints the figures on monitors in docs/statistics.md: npx tsx bench/monitors.ts [runs]

import { mean, quantile, range } from "d3-array";
import { HOUR_MS } from "@/lib/duration";
import type { Rule } from "@/lib/monitor/rule";
import { falseSilences, simulateAlerts } from "./monitor-simulation";

const seeds = range(Number(process.argv[2] ?? 20)).map((run) => 1 + 7919 * run);
const TRAFFIC = [50, 1000, 100_000];
const tickMs = 60_000;

const row = (name: string, cell: (perDay: number) => string, traffic = TRAFFIC) =>
  console.log(`| ${name} | ${traffic.map(cell).join(" | ")} |`);
const nameOf = ({ above, hours }: Rule) => `${above === null ? "Rise" : `Above ${100 * above}%`}, ${hours} h`;

console.log(`Mean false alerts in 90 days, at ${TRAFFIC.join(", ")} conversations a day`);
const STEADY: [Rule, number][] = [
  [{ above: 0.1, hours: 24 }, 0.05],
  [{ above: 0.1, hours: 24 }, 0.1],
  [{ above: 0.1, hours: 1 }, 0.1],
  [{ above: null, hours: 24 }, 0.05],
  [{ above: null, hours: 1 }, 0.05],
];
for (const [rule, rate] of STEADY) {
  row(`${nameOf(rule)} | ${100 * rate}%`, (perDay) => {
    const alerts = (seed: number) => [...simulateAlerts({ rule, perDay, rates: [rate, rate], days: 90, tickMs }, seed)];
    return (mean(seeds, (seed) => alerts(seed).length) ?? 0).toFixed(2);
  });
}

console.log("\nHours until a rise from 5% to 15% is caught: median (90th percentile), within 14 days");
const RISEN: Rule[] = [
  { above: null, hours: 24 },
  { above: null, hours: 168 },
  { above: 0.05, hours: 24 },
  { above: 0.1, hours: 24 },
];
for (const rule of RISEN) {
  row(nameOf(rule), (perDay) => {
    const hours = seeds.map((seed) => {
      const [first = Number.MAX_VALUE] = simulateAlerts({ rule, perDay, rates: [0.05, 0.15], days: 14, tickMs }, seed);
      return first / HOUR_MS;
    });
    const at = (share: number) => quantile(hours, share) ?? 0;
    const shown = (share: number) => (at(share) > 14 * 24 ? "missed" : String(Number(at(share).toPrecision(2))));
    return `${shown(0.5)} (${shown(0.9)})`;
  });
}

const SPARSE = [3, 50, 1000];
console.log(`\nMean false silences in the first 90 days, at ${SPARSE.join(", ")} conversations a day while open`);
for (const inOfficeHours of [false, true]) {
  const cell = (perDay: number) => (mean(seeds, (seed) => falseSilences(perDay, inOfficeHours, seed)) ?? 0).toFixed(2);
  row(inOfficeHours ? "Office hours" : "Round the clock", cell, SPARSE);
}
