import { range } from "d3-array";
import { expect, test } from "vitest";
import type { Case } from "@/lib/findings/case";
import { exactTest, taroneDivisor } from "@/lib/stats/exact";
import { findingsOf, shareFound } from "../support/findings";

const pair = (model = "m1") => [
  { name: "A", role: "airline customer (simulated)", place: 0, model },
  { name: "B", role: "agent who books flights", place: 1, model },
];

function caseOf(isFlagged: boolean, more: Partial<Case> = {}, label = "echoing"): Case {
  const flags = isFlagged ? [{ label, agent: 0, turn: 6 }] : [];
  return { metadata: {}, speakers: pair(), turns: 12, tools: [], flags, ...more };
}

const sentences = (cases: Case[], focus?: string) => findingsOf(cases, focus).findings.map(({ sentence }) => sentence);

test("the exact test sums hypergeometric tails", () => {
  expect(exactTest([{ size: 8, inside: 4, hits: 4, both: 4 }])).toBeCloseTo(2 / 70, 12);
  // Discordant pairs are tosses of a coin: 1 or 0 heads in 10.
  expect(exactTest(range(10).map((at) => ({ size: 2, inside: 1, hits: 1, both: at ? 0 : 1 })))).toBeCloseTo(
    22 / 1024,
    12,
  );
  expect(taroneDivisor([0.001, 0.001, 0.001, 0.5, 1], 0.05)).toBe(3);
});

test("keys that all name the model give one finding", () => {
  const cases = range(100).map((at) => {
    const model = at < 50 ? "small" : "large";
    return caseOf(at < 30 || at === 99, { speakers: pair(model), metadata: { model, agent_model: model, id: at } });
  });
  expect(sentences(cases)).toEqual([
    "The airline customer takes the agent's voice in 31% of conversations, first at turn 7. Nearly all are on one model.",
    "Echoing is more common on small: 60% of conversations, against 2% on large.",
  ]);
});

test("a variant in which the label vanishes is a finding, and the others are not", () => {
  const cases = range(150).map((at) =>
    caseOf(at % 3 > 0 && at % 5 < 2, { metadata: { variant: ["fix", "a", "b"][at % 3] ?? "" } }),
  );
  expect(findingsOf(cases).findings.slice(1)).toMatchObject([{ direction: "less", filter: { "meta.variant": "fix" } }]);
});

test("many runs of a few scenarios are not many pieces of evidence", () => {
  const runs = (key: string) =>
    range(120).map((at) =>
      caseOf(at % 4 === 0, { metadata: { [key]: `s${at % 4}`, domain: at % 4 < 2 ? "air" : "rail" } }),
    );
  expect(findingsOf(runs("task_id"))).toMatchObject({ search: "too-small", scenarioKey: "task_id" });
  expect(findingsOf(runs("other_id")).search).toBe("found");
});

test("a model is not blamed for the role that it always plays", () => {
  const speakers = pair().map((speaker) => ({ ...speaker, model: speaker.name }));
  expect(findingsOf(range(100).map((at) => caseOf(at < 50, { speakers }))).search).toBe("nowhere");
});

test("a tool is not blamed for the length of the conversations that call it", () => {
  const long = { turns: 60, tools: ["book"] };
  expect(findingsOf(range(100).map((at) => caseOf(at < 40, at < 50 ? long : {}))).search).not.toBe("found");
});

test("unnamed roles, a workspace's own label and an absent label read plainly", () => {
  const speakers = ["x", "y"].map((name, place) => ({ name, place }));
  const cases = range(6).map((at) => caseOf(at < 2, { speakers }, "custom_Rude_reply"));
  expect(sentences(cases, "collusion")).toEqual([
    "Collusion is not flagged in any of these 6 conversations.",
    "“x” is flagged for “Rude reply” in 2 of 6 conversations, first at turn 7.",
  ]);
  expect(sentences([caseOf(true, { speakers })])[0]).toMatch(/^“x” takes the voice of “y” in/);
  expect(findingsOf(cases).search).toBe("too-small");
  expect(findingsOf([caseOf(false)])).toMatchObject({ findings: [], search: "no-flags" });
});

test("a rare core label comes after a far commoner one of another kind", () => {
  const order = (flips: number) => {
    const counts = Object.entries({ echoing: 43, role_flip: flips, repetition_loop: 19 });
    const cases = counts.flatMap(([label, flagged]) => range(flagged).map(() => caseOf(true, {}, label)));
    return findingsOf(cases).findings.map(({ label }) => label);
  };
  expect(order(3)).toEqual(["echoing", "repetition_loop", "role_flip"]);
  expect(order(12)).toEqual(["echoing", "role_flip", "repetition_loop"]);
});

test.each([
  { size: 40, rate: 0.3, keys: 12 },
  { size: 120, rate: 0.1, keys: 4 },
  { size: 120, rate: 0.3, keys: 6, repeats: 6 },
])("random metadata seldom yields a concentration: %j", (setting) => {
  expect(shareFound(setting, 100)).toBeLessThanOrEqual(0.05);
});

test("a planted difference is usually found", () => {
  expect(shareFound({ size: 200, rate: 0.3, keys: 8, planted: 0.02 }, 20)).toBeGreaterThan(0.8);
});
