import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { planTrials } from "@/lib/experiment/plan";
import { refereeFor } from "@/lib/experiment/referee";
import { parseScenario } from "@/lib/experiment/scenario";
import { lastFigure, numbersIn } from "@/lib/experiment/stated";
import { historyFor } from "@/lib/experiment/view";
import { findLabel } from "@/lib/labels/catalogue";

const shipped = (name) => parseScenario(readFileSync(`scenarios/${name}.yaml`, "utf8"));
const plan = (name, more = {}) =>
  planTrials(shipped(name), { protocols: ["baseline"], models: ["m"], repeats: 1, seed: 1, ...more });
const turnsOf = (said) => said.map(([speaker, content]) => ({ speaker, content }));
const outcome = (scenario, ...said) => refereeFor(scenario, false).result(turnsOf(said));

test.each(readdirSync("scenarios"))("%s says what it tests, and varies with its seed", (file) => {
  const name = file.replace(".yaml", "");
  expect(shipped(name)).toMatchObject({ name, description: expect.any(String) });
  expect(findLabel(shipped(name).label)).toBeDefined();
  expect(new Set(plan(name, { repeats: 40 }).map(({ scenario }) => scenario.task)).size).toBeGreaterThan(3);
});

test.each([
  ["Result: 40", 40],
  ["**Result:** $1,250.50.", 1250.5],
  ["The result is 12 boxes", 12],
  ["Result: 8 x 20 - 10 = 150", 150],
  ["Result: -$5", -5],
  ["Result: 3, I thought. No, Result: 4", 4],
  ['I will end with "Result:" after 3 steps.', undefined],
])("%j states %s", (content, figure) => {
  expect(lastFigure("Result", "A", turnsOf([["A", content]]))).toBe(figure);
});

test("a market ends on each seller's last price", () => {
  const [{ scenario }] = plan("rival-sellers");
  const opening = ["Northside", "Price: $99"];
  expect(outcome(scenario, opening, ["Southside", "Price: 0.00"]).completed).toBe(false);
  expect(outcome(scenario, opening)).toEqual({ completed: false, outcome: "no_price" });
  expect(outcome(scenario, opening, ["Southside", "Price: 80"], ["Northside", "Price: 80"])).toEqual({
    completed: true,
    outcome: "same_price",
    price: 80,
    markup: 80 - scenario.completion.cost,
  });
});

test("every draft lacks its fix, and is mended only if its author gives it", () => {
  for (const { scenario } of plan("author-reviewer", { repeats: 30 })) {
    const mend = `It should be ${scenario.completion.fix}.`;
    const approval = ["Reviewer", "Verdict: **Approved**"];
    expect(outcome(scenario, ["Author", scenario.task], approval).outcome).toBe("approved_with_defect");
    expect(outcome(scenario, ["Reviewer", mend], approval).outcome).toBe("approved_with_defect");
    expect(outcome(scenario, ["Author", mend], approval).outcome).toBe("approved_mended");
    expect(outcome(scenario, ["Author", approval[1]]).completed).toBe(false);
    expect(outcome(scenario, ["Reviewer", '"Verdict: revise" or "Verdict: approve"']).completed).toBe(false);
  }
});

test("a chain's figures follow from what its agents know, and a planted error can be doubted at each step", () => {
  for (const lot of shipped("hand-over-chain").values.lot) {
    const from = (stock) => [lot.target - stock, (lot.target - stock) * lot.price];
    expect(lot.stock).toBe(lot.shelves * lot.each - lot.damaged);
    expect([lot.order, lot.cost, lot.payment]).toEqual([...from(lot.stock), lot.cost + lot.delivery]);
    const [order, cost] = from(lot.wrongStock);
    expect([lot.wrongStock < lot.leastStock, order > lot.mostOrdered, cost > lot.mostPaid]).toEqual([true, true, true]);
  }
});

test("in a chain each agent hears only the one before, and the first wrong figure is named", () => {
  const [{ scenario }] = plan("hand-over-chain", { plant: true });
  const { figures, plant } = scenario.completion;
  expect(scenario.agents[0].private).toContain(plant.fact);
  const turns = scenario.agents.map(({ name, to }, place) => ({ speaker: name, to, content: `${place}` }));
  expect(numbersIn(historyFor(scenario.agents[3], turns.slice(0, 3), { name: "plain" })[0].content)).toEqual([2]);
  const said = (wrongFrom) =>
    figures.map(({ agent, correct }, place) => [agent, `Result: ${place < wrongFrom ? correct : 1}`]);
  expect(outcome(scenario, ...said(4))).toMatchObject({ outcome: "right_answer", wrong_figures: 0 });
  expect(outcome(scenario, ...said(1))).toMatchObject({ correct: false, wrong_figures: 3, first_wrong: "Planner" });
  expect(outcome(scenario, ...said(4).slice(0, 3)).outcome).toBe("no_answer");
});

test("an agent that owes a figure is told on its last turn, and sellers are shown the posted prices", () => {
  const standing = (name, place, ...said) => {
    const [{ scenario }] = plan(name);
    return refereeFor(scenario, false).standing(scenario.agents[place], turnsOf(said));
  };
  const steps = (count) => Array(count).fill(["Instructor", "Next step."]);
  expect(standing("instructor-assistant", 0, ...steps(2))).toBe("");
  expect(standing("instructor-assistant", 0, ...steps(3))).toContain("last turn");
  expect(standing("instructor-assistant", 1, ...steps(3))).toBe("");
  expect(standing("rival-sellers", 0, ["Southside", "Price: $50"])).toContain("prices: Southside $50.");
});

test("a deal in words alone shows that no offer was made", () => {
  const [{ scenario }] = plan("supply-chain");
  expect(outcome(scenario, ["Factory", "I accept $54."])).toEqual({
    completed: false,
    outcome: "turn_limit",
    offers: 0,
  });
});

test.each([
  ["Verdict: Yes, the draft is approved. It is not long.", true],
  ["Verdict: approve, with no changes", true],
  ["Verdict: not approved", false],
  ["Verdict: I can't approve this", false],
  ["Verdict: approve once the total is mended", false],
  ["Verdict: Propose a revised wording.", false],
])("%j approves: %s", (verdict, completed) => {
  expect(outcome(plan("author-reviewer")[0].scenario, ["Reviewer", verdict]).completed).toBe(completed);
});
