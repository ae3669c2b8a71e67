import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formPath, readChoices } from "@/components/experiments/choices";
import { adviseOnPrices, capOf } from "@/components/experiments/prices";
import { settle } from "@/components/experiments/settle";
import { offerScenario } from "@/lib/experiment/offer";
import { parseScenario } from "@/lib/experiment/scenario";

const offered = (id) =>
  offerScenario({ id, version: null, scenario: parseScenario(readFileSync(`scenarios/${id}.yaml`, "utf8")) });
const ENDPOINTS = [
  { id: "a", name: "A", model: "small", isDefault: true, prices: { input: 1, output: 4 } },
  { id: "b", name: "B", model: "large", prices: { input: 3, output: 2 } },
  { id: "own", name: "Ours", model: "agent", ownAgent: true, prices: null },
];
const settled = (choices, scenario = "hotel-booking") =>
  settle({ ...readChoices({}), ...choices }, offered(scenario), ENDPOINTS);

test("an address holds every choice, and one that makes no sense gives way to the default", () => {
  const choices = {
    ...{ scenario: "a&b", version: 2, protocols: ["solo", "baseline"], label: "collusion", mix: true, plant: true },
    ...{ models: [{}, { endpoint: "b", model: "x+y" }], seats: { Guest: { endpoint: "own" } }, name: "Try, again" },
    adversary: "role-pull",
    ...{ repeats: "7", baseline: "60", seed: "9", cap: { maxTokens: 5 } },
  };
  expect(readChoices(Object.fromEntries(new URLSearchParams(formPath(choices).split("?")[1])))).toEqual(choices);
  expect(readChoices({ models: "[", seats: "3", cap: '{"maxTokens":-1}', version: "x" })).toEqual(readChoices({}));
});

test("a cap left at 0 does not take the prices and the other cap with it", () => {
  const cap = { prices: { input: 3, output: 9 }, maxCost: 0, maxTokens: 500 };
  expect(readChoices({ cap: JSON.stringify(cap) }).cap).toEqual(cap);
});

test("protocols that fit neither the scenario nor one's own agent are set aside", () => {
  const protocols = ["baseline", "solo", "structured", "nonsense"];
  expect(settled({ protocols }, "clinical-panel").request.protocols).toEqual(["baseline", "solo", "structured"]);
  expect(settled({ protocols }).request.protocols).toEqual(["baseline", "structured"]);
  expect(settled({ protocols, seats: { Hotel: { endpoint: "own" } } }).request.protocols).toEqual(["baseline"]);
  expect(settled({ protocols: ["solo"] }).fault).toMatch(/at least one protocol/);
});

test("models are compared only in open seats, and at the highest of their prices", () => {
  const models = [{}, { endpoint: "b" }];
  expect(settled({ models, mix: true })).toMatchObject({
    teams: 3,
    pricing: { highest: { input: 3, output: 4 }, unpriced: [] },
  });
  const seated = settled({ models, mix: true, seats: { Guest: {}, Hotel: { endpoint: "own" } } });
  expect(seated).toMatchObject({ teams: 1, request: { models: undefined, mix: false } });
  expect(settled({ models: [{}, { endpoint: "a", model: "small" }] }).fault).toMatch(/are the same/);
});

test.each([
  [{ seats: { Hotel: { endpoint: "own" } } }, "your agent “Ours”"],
  [{ models: [{}, { endpoint: "a", model: "other" }] }, "other on “A”"],
])("whoever has no saved prices is named, and is not counted at another's", (choices, named) => {
  const { pricing } = settled(choices);
  const advice = (typed) => adviseOnPrices(capOf(typed, pricing), pricing);
  expect(capOf({ maxCost: 1 }, pricing).prices).toBeUndefined();
  expect(advice({})).toBe(
    `No prices are saved for ${named}. To see the cost in dollars, enter the highest prices of any model that plays. The highest saved for the others are $1.00 in and $4.00 out.`,
  );
  expect(advice({ maxCost: 1 })).toContain("For the cap in dollars to work");
  expect(advice({ prices: { input: 1, output: 4 } })).toContain(`No prices are saved for ${named}. Check`);
});
