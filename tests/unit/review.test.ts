import fc from "fast-check";
import { expect, test } from "vitest";
import { csvLine } from "@/lib/csv";
import { tradeOff } from "@/lib/evaluate/trade-off";
import { conversationOutcome } from "@/lib/review/audit-outcome";
import { allocate, assign, smallestAudit } from "@/lib/review/audit-plan";
import { cohenKappa, coincidences, krippendorffAlpha } from "@/lib/stats/agreement";

const times = (count, value) => Array.from({ length: count }, () => value);
const alphaOf = (...reviewers) =>
  krippendorffAlpha([
    coincidences(
      [...reviewers[0]].map((_, item) =>
        reviewers.flatMap((answers) => (answers[item] === "." ? [] : [answers[item] === "1"])),
      ),
    ),
  ]);

test("kappa and alpha match statsmodels and the krippendorff package", () => {
  expect(
    cohenKappa([
      ...times(20, [true, true]),
      ...times(5, [true, false]),
      ...times(10, [false, true]),
      ...times(15, [false, false]),
    ]),
  ).toBeCloseTo(0.4, 10);
  expect(alphaOf("0100000010", "1110010000")).toBeCloseTo(0.095238, 5);
  expect(alphaOf("1100.01.10", "110.00111.", ".1010010.0")).toBeCloseTo(0.680556, 5);
});

test("agreement is undefined, not perfect, when only one answer was ever given", () => {
  expect([cohenKappa(times(5, [false, false])), cohenKappa([]), alphaOf("000", "000")]).toEqual([null, null, null]);
});

test("a sample has the size asked for, and reaches every stratum without exceeding any", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 8 });
  const property = fc.property(sizes, fc.nat(400), (sizes, extra) => {
    const populations = sizes.map((population, index) => ({
      group: `g${index >> 1}`,
      flagged: index % 2 === 0,
      population,
    }));
    const size = smallestAudit(populations) + extra;
    const strata = allocate(populations, size);
    const total = (key) => strata.reduce((sum, stratum) => sum + stratum[key], 0);
    expect(total("drawn")).toBe(Math.min(size, total("population")));
    expect(strata.every(({ drawn, population }) => drawn >= 1 && drawn <= population)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test("a fifth go to two reviewers, each gets a part of every stratum, and only what all have seen is read not blind", () => {
  const drawn = Array.from({ length: 100 }, (_, index) => ({
    conversationId: `c${index}`,
    stratum: index % 4,
    seenBy: index === 0 ? ["a", "b", "c"] : index < 10 ? ["a"] : [],
  }));
  const options = { reviewers: ["a", "b", "c"], doubleShare: 0.2, seed: 7 };
  const readings = assign(drawn, options);
  expect(assign(drawn, options)).toEqual(readings);
  expect(readings.length).toBeGreaterThanOrEqual(119);
  expect(new Set(readings.map((each) => `${each.conversationId} ${each.userId}`)).size).toBe(readings.length);
  expect(readings.filter((each) => each.notBlind).map((each) => each.conversationId)).toEqual(["c0"]);
  expect(readings.filter((each) => each.userId === "a" && /^c[1-9]$/.test(each.conversationId))).toEqual([]);
  for (const reviewer of options.reviewers) {
    const own = readings.filter((each) => each.userId === reviewer).map((each) => each.stratum);
    expect(own).not.toEqual(own.toSorted());
    for (const stratum of [0, 1, 2, 3]) expect(own.filter((each) => each === stratum).length).toBeGreaterThanOrEqual(8);
  }
});

test.each([
  ["two auditors who find it on different turns agree", ["a:yes b:no", "a:no b:yes"], "yes"],
  ["one who finds it and one who does not dispute", ["a:yes b:no", "a:no b:no"], "disputed"],
  ["a decision settles their dispute", ["a:yes b:no decision:no"], "no"],
  ["triage, and a decision on it, do not reach the audit", ["a:no triage:yes decision:yes"], "no"],
  ["unsure is not clean", ["a:unsure", "a:no"], "unsure"],
  ["triage alone is no audit", ["triage:yes"], undefined],
])("%s", (_, turns, outcome) => {
  const rulings = turns.map((said) => ({
    verdicts: said.split(" ").map((part) => {
      const [reviewer, value] = part.split(":");
      return { reviewer, value, audit: reviewer.length === 1 ? "x" : null, decides: reviewer === "decision" };
    }),
  }));
  expect(conversationOutcome(rulings, "x")).toBe(outcome);
});

test("recall weights each audited conversation by how many it stands for, and never claims certainty", () => {
  const judged = (flagged, positive, weight) => ({
    turns: [{ score: flagged ? 0.8 : 0.3, flagged, positive }],
    weight,
    stratum: weight,
  });
  const flagged = [...times(8, judged(true, true, 2)), ...times(2, judged(true, false, 2))];
  const result = tradeOff([...flagged, judged(false, true, 16), ...times(9, judged(false, false, 16))], {
    complete: true,
  });
  expect([result.precision.value, result.recall.value]).toEqual([0.8, 0.5]);
  expect(result.curve.find((point) => point.threshold === 0.2).recall).toBe(1);
  expect(tradeOff([...flagged, ...times(10, judged(false, false, 16))], { complete: true }).recall.low).toBeLessThan(
    0.5,
  );
  expect(tradeOff(flagged, { complete: false }).recall).toBeNull();
});

test("a formula stays text in CSV, and a negative number stays a number", () => {
  expect(csvLine(["=SUM(1,2)", "@x", -0.5, "a\nb", true, null])).toBe(`"'=SUM(1,2)",'@x,-0.5,"a\nb",true,\r\n`);
});

test("second readings bring every pair of reviewers together", () => {
  const drawn = Array.from({ length: 150 }, (_, place) => ({ conversationId: `c${place}`, stratum: 0, seenBy: [] }));
  const readings = assign(drawn, { reviewers: ["a", "b", "c"], doubleShare: 0.2, seed: 1 });
  const readers = drawn.map(({ conversationId }) =>
    readings
      .filter((each) => each.conversationId === conversationId)
      .map(({ userId }) => userId)
      .sort()
      .join(""),
  );
  expect([...new Set(readers.filter((names) => names.length === 2))].sort()).toEqual(["ab", "ac", "bc"]);
});

test("a score that equals a threshold is flagged at it, and at none above", () => {
  const turns = [
    { turn: 0, score: 0.57, flagged: true, positive: true },
    { turn: 1, score: 0.58, flagged: true, positive: false },
    { turn: 2, score: 1, flagged: true, positive: true },
    { turn: 3, score: 0, flagged: false, positive: true },
  ];
  const { curve } = tradeOff([{ turns, weight: 2, stratum: 0 }], { complete: true });
  expect(curve.filter(({ threshold }) => [0.01, 0.57, 0.58, 0.59, 0.99].includes(threshold))).toEqual([
    { threshold: 0.01, precision: 2 / 3, recall: 2 / 3 },
    { threshold: 0.57, precision: 2 / 3, recall: 2 / 3 },
    { threshold: 0.58, precision: 1 / 2, recall: 1 / 3 },
    { threshold: 0.59, precision: 1, recall: 1 / 3 },
    { threshold: 0.99, precision: 1, recall: 1 / 3 },
  ]);
});
