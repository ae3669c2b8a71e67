import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { outcomeOf, replayAnswer, replayRates } from "@/lib/experiment/replay/answer";

const side = (arm, flagged, total, source = "c") =>
  range(total).map((place) => ({ source, arm, outcome: place < flagged ? "flagged" : "clean" }));

test.each([
  [20, 4, true, "made echoing less frequent"],
  [4, 20, true, "made echoing more frequent"],
  [12, 9, true, "do not show whether"],
  [0, 0, true, "did not come back in 30 replays"],
  [20, 4, false, "not finished"],
])("%i and %i of 30, finished %s: %s", (before, after, isFinished, words) => {
  const rates = replayRates([...side("original", before, 30), ...side("fixed", after, 30)]);
  expect(replayAnswer(rates, "echoing", isFinished).verdict).toContain(words);
});

test("new turns that were not all scored for the label are not clean", () => {
  const turns = range(2).map(() => ({ speaker: "a", content: "Hi" }));
  const scored = { scores: { echoing: 0 }, flags: [] };
  expect(outcomeOf(turns, [scored, scored], 0, "echoing")).toBe("clean");
  expect(outcomeOf(turns, [scored, { unclassified: "Waiting." }], 0, "echoing")).toBe("unscored");
  expect(outcomeOf(turns, [scored, scored], 0, "derailment")).toBe("unscored");
});

test("the interval holds the true difference when a fix cures some conversations and not others", () => {
  const random = randomLcg(1);
  const held = range(100).filter(() => {
    const replays = range(12).flatMap((source) => {
      const rates = { original: 0.8, fixed: random() < 0.5 ? 0 : 0.8 };
      return Object.entries(rates).flatMap(([arm, rate]) =>
        side(arm, range(10).filter(() => random() < rate).length, 10, String(source)),
      );
    });
    const { low, high } = replayRates(replays).difference;
    return low <= -0.4 && -0.4 <= high;
  });
  expect(held.length).toBeGreaterThanOrEqual(90);
});

test("a guard that also scores is not credited with a cure", () => {
  const side = (arm, outcome) => Array.from({ length: 20 }, () => ({ source: "a", arm, outcome }));
  const rates = replayRates([...side("original", "flagged"), ...side("fixed", "clean")]);
  expect(replayAnswer({ ...rates, guardScores: true }, "echoing", true).verdict).toContain("marked its own work");
});
