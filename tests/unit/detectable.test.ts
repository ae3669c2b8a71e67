import { mean, range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { describePower } from "@/lib/experiment/power";
import { compareGroups } from "@/lib/report/compare";
import { toUnit } from "@/lib/report/units";
import { detectableRate } from "@/lib/stats/detectable";
import { reportOf, summary } from "../support/report-data";

const TIMES = Number(process.env.SIMULATIONS ?? 100);
const { spec, provenance } = reportOf([summary("before", 1), summary("after", 0)]);

/** How often the report's own test finds the fall. `shared` is the chance that a seed decides both sides alike. */
function found({ baseline, rate, repeats, models, shared }) {
  const random = randomLcg(1);
  const play = (seed) => {
    const luck = random();
    const options = { scenario: `s${seed}` };
    return [
      summary("before", luck < baseline, options),
      summary("after", (random() < shared ? luck : random()) < rate, options),
    ].map((each) => toUnit(each, options.scenario));
  };
  return mean(range(TIMES), () => {
    const units = range(repeats * models).flatMap((place) => play(place % repeats));
    return Number(compareGroups(units, spec, provenance)[0].rows[1].difference.direction === "lower");
  });
}

test.each([
  { baseline: 0.3, repeats: 30 },
  { baseline: 0.3, repeats: 50 },
  { baseline: 0.7, repeats: 10 },
  { baseline: 0.1, repeats: 100 },
  { baseline: 0.3, repeats: 25, models: 2 },
  { baseline: 0.3, repeats: 50, shared: 0.5 },
])(
  "the report finds the fall that is called detectable about four times in five: %o",
  ({ baseline, repeats, models = 1, shared = 0 }) => {
    const rate = detectableRate(baseline, repeats * models);
    const power = found({ baseline, rate, repeats, models, shared });
    if (process.env.SIMULATIONS) console.log({ baseline, repeats, models, shared, rate, power });
    expect(power).toBeGreaterThan(0.7);
    expect(power).toBeLessThan(0.95);
  },
  120_000,
);

test("more conversations detect a smaller fall, and a handful detect none", () => {
  const rates = [30, 100, 1000, 100_000].map((size) => detectableRate(0.3, size));
  expect(rates).toEqual(rates.toSorted());
  expect(rates.at(-1)).toBe(0.29);
  expect(detectableRate(0.3, 5)).toBeUndefined();
});

test("the sentence names the rate that it assumes, and says when there are too few repeats", () => {
  expect(describePower({ repeats: 5, protocols: 2, baseline: 40 })).toMatch(
    /^If 40% .* 5 repeats would too often miss even a fall to 0%\. To detect that the rate has halved, play about 85 /,
  );
  expect(describePower({ repeats: 200, protocols: 3 })).toMatch(
    /four times in five\. That is for the first comparison/,
  );
  expect(describePower({ repeats: 25, protocols: 2, teams: 2 })).toMatch(/a fall to 8% or lower/);
  expect(describePower({ repeats: 50, protocols: 1, teams: 2 })).toMatch(/a fall to 8% or lower/);
  expect(describePower({ repeats: 200, protocols: 1 })).toMatch(/nothing to compare/);
});
