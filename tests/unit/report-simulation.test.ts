import { mean, range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { compareGroups } from "@/lib/report/compare";
import { contrastsOf, sizeNeeded } from "@/lib/report/contrasts";
import { standoutOf } from "@/lib/report/standout";
import { toUnit } from "@/lib/report/units";
import { reportOf, summary } from "../support/report-data";

const TIMES = Number(process.env.SIMULATIONS ?? 100);

/** A scenario is its outcomes before and after. `cells` counts those flagged in both, before, after and neither. */
const scenariosOf = (cells, repeats = 1) =>
  [
    [1, 1],
    [1, 0],
    [0, 1],
    [0, 0],
  ].flatMap((pair, cell) => range(cells[cell]).map(() => Array(repeats).fill(pair)));

const summariesOf = (scenarios, isPaired) =>
  scenarios.flatMap((pairs, place) =>
    pairs.flatMap(([before, after]) => {
      const options = { scenario: isPaired ? `s${place}` : undefined };
      return [summary("before", before, options), summary("after", after, options)];
    }),
  );

test.each([
  { name: "22% and 11%, unrelated", seen: scenariosOf([1, 7, 3, 25]) },
  { name: "50% and 30%, unrelated", seen: scenariosOf([3, 7, 3, 7]) },
  { name: "40% and 30%, in pairs", seen: scenariosOf([10, 6, 2, 22]), isPaired: true },
  { name: "50% and 25%, in pairs played three times", seen: scenariosOf([2, 6, 2, 6], 3), isPaired: true },
  { name: "30% in both, truly 10 points apart", seen: scenariosOf([4, 8, 8, 20]), truth: scenariosOf([7, 21, 13, 39]) },
])(
  "the size said to settle $name usually does",
  ({ name, seen, truth = seen, isPaired }) => {
    const data = reportOf(summariesOf(seen, isPaired));
    const [contrast] = contrastsOf(data);
    expect(contrast.row.difference.direction).toBe("unclear");
    const { size } = sizeNeeded(data, contrast);
    const random = randomLcg(1);
    const draw = () => truth[Math.floor(random() * truth.length)];
    const settled = mean(range(TIMES), () => {
      const drawn = summariesOf(range(size / seen[0].length).map(draw), isPaired);
      const units = drawn.map((each) => toUnit(each, each.metadata.scenario));
      return Number(compareGroups(units, data.spec, data.provenance)[0].rows[1].difference.direction === "lower");
    });
    if (process.env.SIMULATIONS) console.log(name, size, settled);
    expect(settled).toBeGreaterThan(0.7);
    expect(settled).toBeLessThan(0.97);
  },
  120_000,
);

test("a model seldom stands out by chance", () => {
  const random = randomLcg(1);
  const named = mean(range(TIMES), () => {
    const units = range(150).map((place) => toUnit(summary("x", random() < 0.3, { model: `m${place % 3}` })));
    return Number(standoutOf(units, { primary: "echoing", by: "none" }) !== undefined);
  });
  if (process.env.SIMULATIONS) console.log("stands out", named);
  expect(named).toBeLessThanOrEqual(0.05);
});
