import { mean, median, range } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Census } from "@/lib/report/census";
import { choosePrimary } from "@/lib/report/spec";
import { stagingOf } from "@/lib/report/staging";
import { pairedCorrelation } from "@/lib/stats/clusters";
import { weightedMean, weightedMedian } from "@/lib/stats/weighted";
import { group, reportOf, summary } from "../support/report-data";

const LABELS = ["echoing", "silent_agreement"];

/** Many conversations of a few kinds, with all that a report counts. */
function crowd(size, scenarios) {
  const random = randomLcg(1);
  const below = (limit) => randomInt.source(random)(limit)();
  return range(size).map(() => {
    const model = ["m", "n"][below(2)];
    const lanes = range(3 + below(9)).map((turn) => turn % 3);
    const flagged = random() < (model === "m" ? 0.4 : 0.1) ? [below(3)] : [];
    const each = summary(["baseline", "fix"][below(2)], false, {
      scenario: scenarios > 0 ? `s${below(scenarios)}` : undefined,
      state: random() < 0.05 ? "failed" : "classified",
      agents: [
        { role: "chair", model: "m" },
        { role: "member", model },
        { role: "member", model: "n" },
      ],
      lanes,
      flags: flagged.map((turn) => ({ turn, label: LABELS[below(2)], score: random() })),
      panel: { rounds: 2, quietRounds: below(2), sameModel: 0.5, similarity: random() },
    });
    Object.assign(each.metadata, { guarded_by: "builtin", guard_retries: below(2) });
    return each;
  });
}

const toNineDigits = (data) =>
  JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "number" ? Number(value.toFixed(9)) + 0 : value));

test.each([
  ["meta.variant", 0],
  ["meta.variant", 6],
  ["role", 0],
  ["model", 6],
])("folding conversations into kinds changes no number of a report by %s, with %i scenarios", (by, scenarios) => {
  // So many that no interval rests on resampling conversations, whose order folding changes.
  const alike = crowd(5000, scenarios);
  const distinct = alike.map((each) => ({ ...each, metadata: { ...each.metadata, unique: each.id } }));
  expect(new Census(by).add(alike).kinds.length).toBeLessThan(1200);
  expect(new Census(by).add(distinct).kinds).toHaveLength(5000);
  const [folded, whole] = [alike, distinct].map((all) => toNineDigits(reportOf(all, { by, labels: LABELS })));
  expect(folded).toEqual(whole);
});

test("the commonest label and an experiment's counts go by conversations, and not by kinds", () => {
  const played = (metadata, options) =>
    group("a", 0, 3, { metadata: { scenario_version: 1, ...metadata }, ...options });
  const { kinds } = new Census("meta.variant").add([
    ...["a", "b"].map((variant) => summary(variant, true)),
    ...group("a", 3, 3, { label: "silent_agreement" }),
    ...played({ outcome: "failed", error: "Refused." }, { state: "unclassified" }),
    ...played({ experiment: "e", opening_turns: 2 }),
    ...played({ tested_agent: "guest" }),
  ]);
  expect(kinds).toHaveLength(6);
  expect(choosePrimary({}, LABELS, kinds)).toBe("silent_agreement");
  expect(stagingOf(kinds)).toEqual({ unplayed: 3, replays: 3, withAdversary: 3 });
});

test("conversations with no scenario are not paired by their place in a list", () => {
  const inScenarios = (hits) => hits.map((each, place) => ({ cluster: `s${place}`, hits: each, total: 1 }));
  const alone = range(2000).map((place) => ({ hits: place % 2, total: 1 }));
  const [a, b] = [inScenarios([0, 0, 1, 1, 0, 1]), inScenarios([0, 1, 0, 1, 1, 0])];
  expect(Math.abs(pairedCorrelation([...a, ...alone], [...b, ...alone]))).toBeLessThan(0.01);
});

test("a census stops growing, and keeps examples from all through a dataset and every conversation with a verdict", () => {
  const census = new Census("meta.variant");
  const reviewed = summary("a", true, { rulings: [{ turn: 0, label: "echoing", status: "confirmed", verdicts: [] }] });
  const stretches = range(10).map(() => group("a", 500, 1000));
  stretches[7].splice(1, 0, reviewed);
  for (const stretch of stretches) census.add(stretch);

  const quotable = census.quotable("echoing");
  expect(census.kinds.map(({ size }) => size)).toEqual([5000, 5000, undefined]);
  expect(quotable.length).toBeLessThanOrEqual(501);
  expect(quotable).toContain(reviewed);
  for (const stretch of stretches) expect(stretch.filter((each) => quotable.includes(each)).length).toBeGreaterThan(20);
});

test("a point that covers several turns counts each conversation once", () => {
  const talk = fc.record({ length: fc.integer({ min: 1, max: 200 }), at: fc.uniqueArray(fc.nat(199), { size: "+1" }) });
  const property = fc.property(fc.array(talk, { minLength: 1 }), (talks) => {
    const summaries = talks.map(({ length, at }) =>
      summary("a", false, {
        lanes: Array(length).fill(0),
        flags: range(length).flatMap((turn) => (at.includes(turn) ? { turn, label: "echoing", score: 1 } : [])),
      }),
    );
    const [points] = reportOf(summaries).drift[0].conversation;
    expect(points.at(-1).to).toBeGreaterThanOrEqual(Math.max(...talks.map(({ length }) => length)));
    for (const { from, to, running, value } of points) {
      const flagged = summaries.filter(({ flags }) => flags.some(({ turn }) => from <= turn + 1 && turn + 1 <= to));
      expect(running).toBe(talks.filter(({ length }) => length >= from).length);
      expect(value).toBeCloseTo(flagged.length / running);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a weighted mean and median are those of the values written out", () => {
  const property = fc.property(fc.array(fc.tuple(fc.integer({ min: -9, max: 9 }), fc.nat(4))), (values) => {
    const all = values.flatMap(([value, times]) => Array(times).fill(value));
    expect([weightedMean(values), weightedMedian(values)]).toEqual([mean(all), median(all)]);
  });
  fc.assert(property, { seed: 1 });
});
