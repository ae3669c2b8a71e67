import { mean, median, range } from "d3-array";
import { expect, test } from "vitest";
import { falseSilences, simulateAlerts } from "@/bench/monitor-simulation";
import { HOUR_MS } from "@/lib/duration";
import { findIncident } from "@/lib/monitor/rule";
import { hasStopped } from "@/lib/monitor/silence";
import { slackBody } from "@/lib/monitor/slack";

const seeds = range(1, 5).map((run) => 7919 * run);
const tickMs = 10 * 60_000;

test.each([
  [30, 40, 0, 0.2, 1, true],
  [20, 24, 0, 0.3, 1, true],
  [24, 36, 0, 0.3, 24, true],
  [2, 3, 0, 0, 24, false],
  [2, 3, 0, 0.01, 8760, false],
  [6, 40, 0, 0.1, 24, false],
  [30, 30, 400, 0.1, 24, false],
])(
  "%i flagged of %i, with %i pending, above %f in %i hours: %s",
  (flagged, conversations, pending, above, hours, alerts) => {
    expect(Boolean(findIncident({ above, hours }, [{ flagged, conversations, pending }]))).toBe(alerts);
  },
);

test.each([0.1, null].flatMap((above) => [100, 50_000].map((perDay) => [above, perDay])))(
  "a steady rate of a tenth with the limit %s, at %i a day, gives at most one false alert in 90 days",
  (above, perDay) => {
    const setting = { rule: { above, hours: 24 }, perDay, rates: [0.1, 0.1], days: 90, tickMs };
    expect(mean(seeds, (seed) => [...simulateAlerts(setting, seed)].length)).toBeLessThanOrEqual(1);
  },
);

test.each([0.05, null])(
  "a rise from 5 to 15 in a hundred is caught within half a day, and only once, by the limit %s",
  (above) => {
    const setting = { rule: { above, hours: 24 }, perDay: 1000, rates: [0.05, 0.15], days: 6, tickMs };
    const runs = seeds.map((seed) => [...simulateAlerts(setting, seed)]);
    expect(runs.map((alerts) => alerts.length)).toEqual([1, 1, 1, 1]);
    expect(median(runs, ([first]) => first)).toBeLessThan(12 * HOUR_MS);
  },
);

test("a silence is measured against the dataset's own pauses", () => {
  const steady = {
    ageMs: 100 * HOUR_MS,
    arrivals: 5000,
    spanMs: 100 * HOUR_MS,
    longestGapMs: 60_000,
    secondGapMs: 50_000,
  };
  expect(hasStopped(HOUR_MS / 3, steady)).toBe(true);
  expect(hasStopped(16 * HOUR_MS, { ...steady, longestGapMs: 16 * HOUR_MS })).toBe(false);
  expect(hasStopped(100 * HOUR_MS, { ...steady, spanMs: 120_000 })).toBe(false);
  for (const perDay of [3, 12])
    expect(mean(seeds, (seed) => falseSilences(perDay, false, seed))).toBeLessThanOrEqual(1);
});

test("office hours give at most one false silence, also when only a few days are kept", () => {
  for (const perDay of [50, 200])
    expect(mean(seeds, (seed) => falseSilences(perDay, true, seed))).toBeLessThanOrEqual(1);
  const monday = {
    ageMs: 500 * HOUR_MS,
    arrivals: 300,
    spanMs: 8 * HOUR_MS,
    longestGapMs: 60_000,
    secondGapMs: 50_000,
  };
  expect(hasStopped(16 * HOUR_MS, monday)).toBe(false);
  expect(hasStopped(100 * HOUR_MS, monday)).toBe(true);
});

test("users' text cannot mention anyone in Slack, or pass for a link", () => {
  const { text } = slackBody({
    title: "<!channel> & co",
    detail: "",
    url: "https://turnwise.test/a",
    examples: [{ conversation: "x> <@U1", turn: 2, url: "https://turnwise.test/b", text: "one\n<https://a.test|two>" }],
  });
  expect(text).toContain("&lt;!channel&gt; &amp; co");
  expect(text).toContain("\n> one &lt;https://a.test|two&gt;\n");
  expect(text.match(/</g)).toHaveLength(2);
});
