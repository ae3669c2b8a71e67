// Expected values are from statsmodels 0.15.0 and lifelines 0.30.3, unless a test works them out.
import { expect, test } from "vitest";
import { clusteredShare, pairedCorrelation } from "@/lib/stats/clusters";
import { correctedRate } from "@/lib/stats/correction";
import { jeffreys, wilson, wilsonShare } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { holm, pValue } from "@/lib/stats/significance";
import { onsetCurve } from "@/lib/stats/survival";

const ends = (low, high) => ({ low: expect.closeTo(low, 5), high: expect.closeTo(high, 5) });
const share = (hits, total) => wilsonShare(hits / total, total);

// statsmodels does not take Jeffreys' interval to 0 and 1 at the extremes.
test.each([
  [9, 100, ends(0.048073, 0.162262), ends(0.04547, 0.157795)],
  [81, 263, ends(0.255289, 0.36621), ends(0.254522, 0.365647)],
  [0, 20, ends(0, 0.161125), ends(0, 0.116639)],
  [20, 20, ends(0.838875, 1), ends(0.883361, 1)],
  [1, 1, ends(0.206549, 1), ends(0.146746, 1)],
  [0, 1, ends(0, 0.793451), ends(0, 0.853254)],
])("Wilson and Jeffreys for %i of %i", (hits, total, byWilson, byJeffreys) => {
  expect(wilson(hits, total)).toMatchObject(byWilson);
  expect(jeffreys(hits, total)()).toMatchObject(byJeffreys);
});

test.each([
  [56, 70, 48, 80, ends(0.052431, 0.333873)],
  [9, 10, 3, 10, ends(0.170523, 0.809018)],
  [0, 10, 0, 20, ends(-0.161125, 0.277533)],
  [10, 10, 0, 20, ends(0.679086, 1)],
  [1, 1, 0, 1, ends(-0.122109, 1)],
])("Newcombe for %i of %i less %i of %i, and a p-value that agrees with it", (a, n, b, m, expected) => {
  const gap = difference(share(a, n), share(b, m));
  expect(gap()).toMatchObject(expected);
  expect(pValue(gap) < 0.05).toBe(gap().low > 0);
});

test("Holm", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005, 0.6])).toEqual([0.04, 0.09, 0.09, 0.025, 0.6].map((p) => expect.closeTo(p, 9)));
});

test("Kaplan–Meier with censoring", () => {
  const flagged = [2, 3, 5, 5, 8].map((turn) => ({ turn, flagged: true }));
  const curve = onsetCurve([...flagged, ...[3, 4, 6, 8, 9].map((turn) => ({ turn, flagged: false }))]);
  const at = (turn) => ({ atRisk: curve[turn - 1].atRisk, ...curve[turn - 1].share() });
  expect(at(2)).toEqual({ atRisk: 10, value: expect.closeTo(0.1, 5), ...ends(0.014719, 0.526991) });
  expect(at(5)).toEqual({ atRisk: 6, value: expect.closeTo(0.466667, 5), ...ends(0.201694, 0.826948) });
  expect(at(9)).toEqual({ atRisk: 1, value: expect.closeTo(0.644444, 5), ...ends(0.317999, 0.93882) });
  expect(onsetCurve([{ turn: 1, flagged: true }])[0].share()).toEqual({ value: 1, ...ends(0.206549, 1) });
  expect(onsetCurve([{ turn: 1, flagged: false }])[0].share()).toEqual({ value: 0, ...ends(0, 0.793451) });
});

test("a corrected rate is w·p₁ + (1−w)·p₀ with MOVER limits, and needs every stratum audited", () => {
  const flagged = { population: 9, audited: 20, positive: 20 };
  const unflagged = { population: 91, audited: 20, positive: 0 };
  expect(correctedRate([{ flagged, unflagged }])()).toEqual({
    value: 0.09,
    ...ends(
      0.09 - Math.hypot(0.09 * (1 - 0.883361), 0.09 - 0.048073),
      0.09 + Math.hypot(0.91 * 0.116639, 0.162262 - 0.09),
    ),
  });
  expect(correctedRate([{ flagged, unflagged: { ...unflagged, audited: 0 } }])).toBeNull();
});

test("repeats of a scenario that always agree count as one, and shared scenarios narrow a difference", () => {
  const group = (failing) =>
    Array.from({ length: 400 }, (_, place) => ({
      cluster: `s${place % 40}`,
      hits: Number(place % 40 < failing),
      total: 1,
    }));
  const [a, b] = [group(16), group(20)];
  expect(400 * clusteredShare(a).efficiency).toSatisfy((size) => size > 30 && size < 45);
  const width = (correlation) => {
    const { low, high } = difference(clusteredShare(a).share, clusteredShare(b).share, correlation)();
    return high - low;
  };
  expect(width(pairedCorrelation(a, b))).toBeLessThan(0.6 * width(0));
});

test("the formula for thousands of clusters agrees with resampling them", () => {
  // Three repeats a scenario, of which none to all fail. The second group fails once more in every fifth scenario.
  const group = (scenarios, worse) =>
    Array.from({ length: 3 * scenarios }, (_, place) => {
      const scenario = Math.floor(place / 3);
      return {
        cluster: `s${scenario}`,
        hits: Number(place % 3 < (scenario % 4) + worse * (scenario % 5 === 0)),
        total: 1,
      };
    });
  const [resampled, byFormula] = [2000, 2020].map((scenarios) => ({
    efficiency: clusteredShare(group(scenarios, 0)).efficiency,
    correlation: pairedCorrelation(group(scenarios, 0), group(scenarios, 1)),
  }));
  // A scenario's share has a variance of 5/36, where three independent conversations would give 3/36.
  expect(byFormula.efficiency).toBeCloseTo(0.6, 2);
  expect(resampled.efficiency).toBeCloseTo(0.6, 1);
  expect(byFormula.correlation).toBeCloseTo(resampled.correlation, 1);
});
