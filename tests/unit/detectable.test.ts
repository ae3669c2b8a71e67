import { mean, range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { describePower } from "@/lib/experiment/power";
import { describeReplayPower } from "@/lib/experiment/replay/power";
import { compareGroups } from "@/lib/report/compare";
import { toUnit } from "@/lib/report/units";
import { detectableRate } from "@/lib/stats/detectable";
import { reportOf, summary } from "../support/report-data";

const TIMES = Number(process.env.SIMULATIONS ?? 100);
const { spec, provenance } = reportOf([summary("before", 1), summary("after", 0)]);

/**
 * How often the report's own test finds the fall. `shared` is the chance that a seed decides both sides alike, and
 * `alike` that it decides for all the teams on one side.
 */
function found({ baseline, rate, repeats, teams, shared, alike }) {
  const random = randomLcg(1);
  const draw = () => {
    const common = random() < alike ? random() : undefined;
    return range(teams).map(() => common ?? random());
  };
  const play = (seed) => {
    const before = draw();
    const after = random() < shared ? before : draw();
    const options = { scenario: `s${seed}` };
    return [
      ...before.map((luck) => summary("before", luck < baseline, options)),
      ...after.map((luck) => summary("after", luck < rate, options)),
    ].map((each) => toUnit(each, options.scenario));
  };
  return mean(range(TIMES), () => {
    const [{ rows }] = compareGroups(range(repeats).flatMap(play), spec, provenance);
    return Number(rows[1].difference.direction === "lower");
  });
}

/** The rate that a sentence says would be detected, or −1. */
const promised = (sentence) => Number(sentence.match(/would detect a fall to (\d+)%/)?.[1] ?? -100) / 100;

test.each([
  { baseline: 0.3, repeats: 30 },
  { baseline: 0.3, repeats: 50 },
  { baseline: 0.7, repeats: 10 },
  { baseline: 0.1, repeats: 100 },
  { baseline: 0.3, repeats: 50, shared: 0.5 },
  { baseline: 0.3, repeats: 25, teams: 2 },
  { baseline: 0.3, repeats: 15, teams: 3 },
  { baseline: 0.3, repeats: 15, teams: 3, alike: 0.2 },
  { baseline: 0.7, repeats: 6, teams: 3, alike: 0.2 },
  { baseline: 0.3, repeats: 30, teams: 3, alike: 0.2 },
])(
  "the report finds the fall that is called detectable about four times in five: %o",
  ({ baseline, repeats, teams = 1, shared = 0, alike = 0 }) => {
    const rate = promised(describePower({ repeats, protocols: 2, teams, baseline: 100 * baseline }));
    const power = found({ baseline, rate, repeats, teams, shared, alike });
    if (process.env.SIMULATIONS) console.log(JSON.stringify({ baseline, repeats, teams, shared, alike, rate, power }));
    expect(rate).toBeGreaterThanOrEqual(0);
    expect(power).toBeGreaterThan(0.72);
    // The plan assumes that teams are alike, so with unrelated ones it promises too little.
    if (teams === 1 || alike > 0) expect(power).toBeLessThan(0.97);
  },
  120_000,
);

test.each([
  ["two protocols", (repeats) => describePower({ repeats, protocols: 2 })],
  ["a high baseline", (repeats) => describePower({ repeats, protocols: 2, baseline: 60 })],
  ["a mix under two protocols", (repeats) => describePower({ repeats, protocols: 2, teams: 3, baseline: 70 })],
  ["a mix alone", (repeats) => describePower({ repeats, protocols: 1, teams: 3 })],
  ["replays of one conversation", (repeats) => describeReplayPower(1, repeats)],
  ["replays of several", (repeats) => describeReplayPower(5, repeats)],
])("more repeats never promise less, with %s", (_, describe) => {
  const rates = range(1, 61).map((repeats) => promised(describe(repeats)));
  expect(rates).toEqual(rates.toSorted((a, b) => a - b));
});

test("conversations that share a seed or a source are not counted as unrelated", () => {
  expect(describePower({ repeats: 6, protocols: 2, teams: 3 })).toMatch(
    /too few to count on detecting even a fall to 0%.* comparison of protocols, over all 3 teams together/,
  );
  expect(promised(describeReplayPower(5, 10))).toBeLessThan(promised(describeReplayPower(1, 50)));
});

test("more conversations detect a smaller fall, and a handful detect none", () => {
  const rates = [30, 100, 1000, 100_000].map((size) => detectableRate(0.3, size));
  expect(rates).toEqual(rates.toSorted());
  expect(rates.at(-1)).toBe(0.29);
  expect(detectableRate(0.3, 5)).toBeUndefined();
});

test("the sentence names the rate that it assumes, and says when there are too few repeats", () => {
  expect(describePower({ repeats: 5, protocols: 2, baseline: 40 })).toMatch(
    /^If 40% .* 5 repeats would be too few to count on detecting even a fall to 0%\. To detect that the rate has halved, play about 85 /,
  );
  expect(describePower({ repeats: 200, protocols: 3 })).toMatch(
    /four times in five\. That is for the first comparison/,
  );
  expect(describePower({ repeats: 50, protocols: 1, teams: 2 })).toMatch(
    /a fall to 8% or lower.* comparison between teams/,
  );
  expect(describePower({ repeats: 200, protocols: 1 })).toMatch(/nothing to compare/);
});
