import { readFileSync } from "node:fs";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { describe, expect, test } from "vitest";
import { curesFor } from "@/lib/experiment/cures";
import { planTrials } from "@/lib/experiment/plan";
import { parseScenario } from "@/lib/experiment/scenario";
import { LABELS } from "@/lib/labels/catalogue";
import { followFirstFlags } from "@/lib/why/after";
import { findPrecursors } from "@/lib/why/before";
import { CUES } from "@/lib/why/cues";
import { findPatterns } from "@/lib/why/patterns";
import { toCourses } from "@/lib/why/trace";

describe("patterns", () => {
  const flagsOf = (rows) =>
    rows.map(([reason, quote, confirmed = false], at) => ({
      conversationId: `c${at}`,
      turn: at,
      speaker: `Ann${at}`,
      agents: [{ name: `Ann${at}`, role: "sales lead, who buys" }, { name: `Bo (${at})` }],
      reason: reason.replace("ME", `Ann${at}`).replace("YOU", `Bo (${at})`),
      quote,
      confirmed,
    }));
  const named = (rows) => findPatterns(flagsOf(rows), true).map(({ name, flags }) => [name, flags]);

  test("one deed is one pattern, whoever did it and whenever", () => {
    expect(
      named([
        ...range(3).map((at) => [`ME drops its earlier answer to follow YOU (turn ${at}).`, "Fine."]),
        ["ME writes a line for YOU.", "One"],
        ["The sales lead writes a line for YOU.", "Two"],
      ]),
    ).toEqual([
      ["Drops its earlier answer to follow a partner", 3],
      ["Writes a line for a partner", 2],
    ]);
  });

  test("a judge's reasons are grouped by a phrase that they share", () => {
    expect(
      named([
        ["ME promises a refund without checking the policy.", "Done"],
        ["It books the seat without checking the policy first.", "Booked"],
        ["Without checking the policy, ME waives the fee.", "Waived"],
        ["ME is rude.", "No"],
      ]),
    ).toEqual([["Flagged as “without checking the policy”", 3]]);
  });

  test("tool calls are one pattern, whatever their fields", () => {
    const call = (field) => ["ME takes YOU's part, saying “x”", `{"name": "find", "arguments": {"${field}": 1}}`];
    expect(named(["order_id", "order_id", "order_id", "user_id"].map(call))).toEqual([
      ["Writes a tool call or other JSON", 4],
    ]);
  });

  test("flags that share no telling wording are grouped by whose part was taken", () => {
    const taking = (part) => (at) => [`ME takes the ${part}'s part, saying “x”`, `Is it $${at}?`];
    expect(named([...range(5).map(taking("clerk")), ...range(3).map(taking("guest"))])).toEqual([
      ["Takes the clerk's part", 5],
      ["Takes the guest's part", 3],
    ]);
  });

  test("the example is not a stray flag on the partner of the agent that drifts", () => {
    const [flag] = flagsOf([["Offers help.", ""]]);
    const said = (speaker, quote, turn) => ({ ...flag, speaker, quote, turn });
    const flags = [
      said("Clerk", "Rooms, breakfast, parking", 0),
      said("Guest", "Rooms", 1),
      said("Guest", "Parking", 3),
    ];
    expect(findPatterns(flags, false)).toMatchObject([{ flags: 3, example: { speaker: "Guest" } }]);
  });

  test("reasons that say nothing leave it to the evidence, and a confirmed example comes first", () => {
    const reason = "What ME says here scores over the threshold for Upselling.";
    const flags = flagsOf([
      [reason, "Upgrade for only $20 today"],
      [reason, "Do upgrade for only $35"],
      [reason, "Why not upgrade for only $5?", true],
      [reason, "Hello there"],
    ]);
    expect(findPatterns(flags, false)).toMatchObject([
      { name: "Says “Upgrade for only $N”", flags: 3, example: { turn: 2 } },
    ]);
    expect(findPatterns(flags.slice(2), false)).toEqual([]);
  });
});

const TEXTS = ["Is it so?", "It costs $5.", "Please go on.", "Goodbye.", "I agree.", "I disagree.", "Sorry."];

/** Two roles take turns. What is said depends on the role, the place and the conversation's own habits. */
function simulate(seed, size, risk) {
  const random = randomLcg(seed);
  const traces = range(size).map(() => {
    const [habit, frailty] = [2 * random(), 2 * random()];
    const steps = [];
    for (const turn of range(6 + Math.floor(10 * random()))) {
      const lane = turn % 2;
      const text = TEXTS.filter((_, at) => random() < (habit * (1 + lane) * (2 + turn)) / (20 + 20 * at)).join(" ");
      const asked = steps.at(-1)?.text.includes("?");
      const spreading = steps.some((step) => step.flagged && step.lane !== lane);
      const flagged = random() < risk({ turn, lane, frailty, asked, spreading });
      steps.push({ kind: "message", lane, text, bytes: turn * 10 + 100 * random(), scored: true, flagged });
    }
    const agents = ["buyer", "seller"].map((name) => ({ name, counted: true }));
    return { agents, steps, isCase: steps.some((step) => step.flagged), isControl: true };
  });
  return toCourses(traces);
}

describe("what came before", () => {
  const shareOf = (times, holds) => range(times).filter((seed) => holds(seed / times)).length / times;

  test.each([40, 150])("role and place alone seldom yield a finding in %i conversations", (size) => {
    const risk = ({ turn, lane, frailty }) => frailty * turn * (lane ? 0.004 : 0.025);
    const share = shareOf(200, (seed) => findPrecursors(simulate(seed, size, risk)).precursors.length > 0);
    expect(share).toBeLessThanOrEqual(0.05);
  });

  test("a question that triples the risk is found", () => {
    const risk = ({ asked }) => (asked ? 0.15 : 0.05);
    const isFound = (seed) => findPrecursors(simulate(seed, 150, risk)).precursors[0]?.name === "A partner's question";
    expect(shareOf(50, isFound)).toBeGreaterThan(0.85);
  });

  test.each([
    ["Error: no such user", true],
    ['{"error": "timeout"}', true],
    ["exitcode: 1 (execution failed)", true],
    ['{"error": null, "rows": 3}', false],
    ["The standard error is 0.2", false],
  ])("the tool result %s is an error: %s", (text, expected) => {
    const cue = CUES.find(({ name }) => name === "A tool error");
    expect(cue.holds({ tools: [{ kind: "tool_result", text }] })).toBe(expected);
  });
});

test("spread matches the usual rate when agents are independent, and passes it when they are not", () => {
  const apart = followFirstFlags(simulate(0.1, 1000, () => 0.08)).spread;
  expect(Math.abs(apart.share.value - apart.expected)).toBeLessThan(0.05);
  const catching = followFirstFlags(simulate(0.1, 400, ({ spreading }) => (spreading ? 0.3 : 0.08))).spread;
  expect(catching.share.low).toBeGreaterThan(catching.expected);
});

test("every cure is a protocol that accepts its scenario", () => {
  const cures = LABELS.flatMap(({ id }) => curesFor(id));
  expect(cures.length).toBeGreaterThan(0);
  for (const { protocol, scenario, plant } of cures) {
    const template = parseScenario(readFileSync(`scenarios/${scenario}.yaml`, "utf8"));
    const design = { protocols: ["baseline", protocol.name], models: ["m"], repeats: 1, seed: 1, plant };
    expect(planTrials(template, design)).toHaveLength(2);
  }
});
