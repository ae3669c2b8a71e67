import { mean, range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { assign } from "@/lib/review/audit-plan";
import { countedSample } from "@/lib/review/audit-sample";
import { correctedRate } from "@/lib/stats/correction";

const STRATA = [
  { population: 100, drawn: 25, failing: 0.75 },
  { population: 300, drawn: 45, failing: 0.1 },
];
const TRUTH = (100 * 0.75 + 300 * 0.1) / 400;

test("a reviewer who reads nothing costs only their share, unless triage steered who got what", () => {
  const readings = range(6).map((position) => ({
    conversationId: `c${position}`,
    stratum: 0,
    position,
    dealtTo: position % 2 ? "idle" : "ann",
    submitted: position % 2 === 0,
    seenBefore: false,
  }));
  expect([...countedSample(readings).keys()]).toEqual(["c0", "c2", "c4"]);
  expect([...countedSample(readings.with(3, { ...readings[3], seenBefore: true })).keys()]).toEqual(["c0"]);
});

/** Of the audits that give a rate, how often its interval holds the truth. */
function coverage(skipsFailures, idsOf) {
  const random = randomLcg(1);
  const estimates = range(1000).flatMap((seed) => {
    const drawn = STRATA.flatMap(({ drawn, failing }, stratum) =>
      range(drawn).map((n) => ({ conversationId: `${stratum} ${n}`, stratum, seenBy: [], fails: random() < failing })),
    );
    const failing = new Set(drawn.filter(({ fails }) => fails).map(({ conversationId }) => conversationId));
    const readings = assign(drawn, { reviewers: ["ann"], doubleShare: 0, seed }).map((reading) => {
      const isSkipped = failing.has(reading.conversationId) && random() < skipsFailures;
      return { ...reading, dealtTo: reading.userId, submitted: reading.position < 50 && !isSkipped };
    });
    const ids = idsOf(readings);
    const [flagged, unflagged] = STRATA.map(({ population }, stratum) => {
      const own = ids.filter((id) => id.startsWith(`${stratum} `));
      return { population, audited: own.length, positive: own.filter((id) => failing.has(id)).length };
    });
    return correctedRate([{ flagged, unflagged }])?.() ?? [];
  });
  return mean(estimates, ({ low, high }) => Number(low <= TRUTH && TRUTH <= high));
}

const counted = (readings) => [...countedSample(readings).keys()];
const everythingRead = (readings) => readings.filter((each) => each.submitted).map((each) => each.conversationId);

test.each([0, 0.3])("an audit closed early keeps its coverage if %f of failures are skipped", (skipped) => {
  expect(coverage(skipped, counted)).toBeGreaterThanOrEqual(0.93);
});

test("under heavy skipping it falls short, but far less than counting everything that was read", () => {
  expect(coverage(0.7, counted)).toBeGreaterThan(0.8);
  expect(coverage(0.7, everythingRead)).toBeLessThan(0.5);
});
