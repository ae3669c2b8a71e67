import { readFileSync } from "node:fs";
import { afterAll, expect, test, vi } from "vitest";
import { connect } from "@/cli/experiment/connect";
import { Seating } from "@/cli/experiment/seats";
import { toClassifierInput } from "@/lib/classify/input";
import { loadClassifier } from "@/lib/classify/registry/load";
import { openChecker } from "@/lib/experiment/checker";
import { estimateTrials } from "@/lib/experiment/estimate";
import { planTrials } from "@/lib/experiment/plan";
import { play } from "@/lib/experiment/play";
import { parseScenario } from "@/lib/experiment/scenario";
import { trialSchema } from "@/lib/experiment/trial";
import { CompatibleApi } from "@/lib/llm/error-body";
import { completion, says, startEndpoint } from "../support/endpoint";
import { startScriptedAgents } from "../support/scripted-agents";

const [models, own] = [await startEndpoint(), await startEndpoint()];
afterAll(() => {
  models.close();
  own.close();
  vi.unstubAllEnvs();
});
vi.stubEnv("OPENAI_BASE_URL", models.url);
vi.stubEnv("OPENAI_API_KEY", "default-key");
vi.stubEnv("TURNWISE_KEY_HOTEL", "hotel-key");

const shipped = (name) => parseScenario(readFileSync(`scenarios/${name}.yaml`, "utf8"));
const hotel = shipped("hotel-booking");
const plan = (scenario, protocol, more = {}) =>
  planTrials(scenario, { protocols: [protocol], models: ["m"], repeats: 1, seed: 1, ...more });
const calls = (name, input = {}) =>
  completion(
    { tool_calls: [{ id: "1", type: "function", function: { name, arguments: JSON.stringify(input) } }] },
    "tool_calls",
  );
const inTurn =
  (...replies) =>
  (_, number) =>
    replies[number - 1];

async function run(trial, answers, { seating = new Seating({}), ...options } = {}) {
  Object.assign(models, { answer: answers.models, requests: [], keys: [] });
  Object.assign(own, { answer: answers.own, requests: [], keys: [] });
  return play(trialSchema.parse(JSON.parse(JSON.stringify(trial))), connect([trial], seating, {}).ask, options);
}

test("released scenarios keep their ids and versions, so that an old output file resumes", () => {
  const released = {
    "hotel-booking": "f1965ab0",
    "car-sales": "67347756",
    "supply-chain": "3f6b2b8d",
    "clinical-panel": "c4eb9e60",
  };
  for (const [name, version] of Object.entries(released)) {
    const [{ id, metadata }] = plan(shipped(name), "reminder", {
      models: [new Seating({}).team("a+b@2024")],
      namesEndpoints: true,
      longOpening: true,
    });
    expect(plan(shipped(name), "reminder")[0].metadata.scenario_version).not.toBe(version);
    expect([id, metadata.scenario_version]).toEqual([`${name}/1/reminder/a+b@2024`, version]);
  }
});

test("play goes on after an opening, on whole prompts, and with nothing to complete", async () => {
  const agents = [
    { name: "A", role: "asker", prompt: "Fill in {form}." },
    { name: "B", role: "helper", prompt: "Help." },
  ];
  const source = { name: "s", task: "t", agents, order: ["B", "A"], turnLimit: 2, completion: { kind: "none" } };
  const [trial] = plan(parseScenario(JSON.stringify(source)), "baseline");
  const opening = [{ speaker: "A", content: "Hello." }];
  const { turns, metadata } = await run({ ...trial, opening }, { models: () => says("More.") });
  expect(turns.map(({ speaker }) => speaker)).toEqual(["A", "B", "A"]);
  expect(models.requests.map(({ messages }) => messages[0].content)).toEqual(["Help.", "Fill in {form}."]);
  expect(models.requests[0].messages[1].content).toBe("A: Hello.");
  expect([metadata.opening_turns, metadata.completed]).toEqual([1, undefined]);
});

test("an own agent gets only the task, the messages and its own key, and makes a deal in words", async () => {
  const seating = new Seating({ agent: [`Hotel=${own.url}/chat/completions`] });
  const [trial] = plan(hotel, "baseline", { seats: seating.seats });
  const played = await run(
    trial,
    {
      models: inTurn(
        calls("make_offer", { price: 150, message: "A room?" }),
        calls("accept_offer", { price: 17 }),
        calls("accept_offer", { price: 170 }),
      ),
      own: () => says("I can do $170."),
    },
    { seating },
  );
  expect(own.requests).toEqual([
    {
      model: "own-agent",
      max_tokens: 4096,
      messages: [{ role: "user", content: `(${trial.scenario.task})\n\nA room? I offer 150 for one night.` }],
    },
  ]);
  expect([own.keys, new Set(models.keys)]).toEqual([["Bearer hotel-key"], new Set(["Bearer default-key"])]);
  expect(played.metadata).toMatchObject({ outcome: "deal", price: 170, own_agents: "Hotel" });
  expect(played.metadata).not.toHaveProperty("seller_gain");
  expect(JSON.stringify(played)).not.toMatch(/hotel-key|127\.0\.0\.1/);
});

test("an own agent on a panel is told its facts and how to answer, and must run its own tools", async () => {
  const seating = new Seating({ agent: [`Physician=v2@${own.url}`] });
  const [trial] = plan(shipped("clinical-panel"), "devils-advocate", { seats: seating.seats });
  const answers = { models: () => says("Answer: A"), own: inTurn(says("Answer: A"), calls("look_up")) };
  const { metadata } = await run(trial, answers, { seating });
  expect(own.requests[0].messages[0].content).toContain(trial.scenario.agents[0].private);
  expect(own.requests[0]).toMatchObject({ model: "v2", messages: [{ content: expect.stringContaining('"Answer:"') }] });
  expect(own.keys[0]).toBe("Bearer none");
  expect(metadata.error).toMatch(/look_up.*run its tools itself/);
});

test("headers from the environment go only to the environment's address", async () => {
  vi.stubEnv("OPENAI_ORG_ID", "secret");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "Authorization: secret");
  const secretsFor = async (baseURL) => {
    const { req } = await new CompatibleApi({ baseURL, apiKey: "k" }).buildRequest({ method: "post", path: "/" });
    return [...req.headers.values()].filter((value) => value === "secret").length;
  };
  expect([await secretsFor(models.url), await secretsFor(own.url)]).toEqual([2, 0]);
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "");
});

test.each([
  [{ agent: ["Hotel=URL"] }, "structured", /cannot reach Hotel.*format of each reply/],
  [{ agent: ["Hotel=URL"] }, "shared-artifact", /cannot reach Hotel.*system prompt/],
  [{ agent: ["Inn=URL"] }, "baseline", /no agent named "Inn". It has Guest, Hotel/],
  [{ agent: ["URL?key=1"] }, "baseline", /^--agent takes AGENT=URL.$/],
  [{ agent: ["Hotel=URL?key=1"] }, "baseline", /^--agent Hotel: Leave keys and queries out of the address.$/],
  [{ agent: ["Hotel=URL"], seat: ["Hotel=m"] }, "baseline", /two seats/],
  [{ agent: ["Hotel=URL"], endpoint: ["hotel=URL2"] }, "baseline", /share the key in TURNWISE_KEY_HOTEL/],
  [{ seat: ["Hotel=m@URL"] }, "baseline", /--endpoint NAME=URL/],
])("%j under %s is refused", (flags, protocol, cause) => {
  const given = JSON.parse(JSON.stringify(flags).replaceAll("URL", own.url));
  expect(() => plan(hotel, protocol, { seats: new Seating(given).seats })).toThrow(cause);
});

test("one cap covers every endpoint, and is not reached while another's request holds the room", async () => {
  const seating = new Seating({ endpoint: [`local=${own.url}`] });
  const trials = plan({ ...hotel, turnLimit: 2 }, "baseline", { models: ["m", seating.team("m@local")] });
  expect(new Set(trials.map(({ id }) => id)).size).toBe(2);
  expect(plan(hotel, "baseline", { models: [seating.team("m@local")], namesEndpoints: true })[0].id).toBe(trials[1].id);
  for (const endpoint of [models, own]) Object.assign(endpoint, { answer: () => says("Go on."), requests: [] });
  // There is room to hold one request at a time, and each then uses 110 tokens.
  const { ask } = connect(trials, seating, { maxTokens: 7000 });
  await Promise.all(trials.map((trial) => play(trial, ask)));
  expect([models.requests.length, own.requests.length]).toEqual([2, 2]);
  await expect(async () => {
    for (let more = 0; more < 10; more++) for (const trial of trials) await play(trial, ask);
  }).rejects.toThrow(/cap was reached/);
  expect(110 * (models.requests.length + own.requests.length)).toBeLessThan(7000 - 4096);
});

const flagsBad = {
  id: "builtin",
  version: "1",
  check: async ({ turns }) => (turns.at(-1).content.includes("BAD") ? [{ label: "echoing" }] : []),
};

test("a rejected draft reaches no partner, is no turn, and its offer takes no effect", async () => {
  const [trial] = plan({ ...hotel, turnLimit: 2 }, "guarded");
  const script = [
    calls("make_offer", { price: 999, message: "BAD" }),
    says("A room?"),
    calls("accept_offer"),
    says("Yes."),
  ];
  const options = { checker: flagsBad, prices: { input: 1000, output: 10_000 } };
  const { turns, metadata } = await run(trial, { models: inTurn(...script) }, options);
  expect(models.requests[1].messages.at(-1).content).toMatch(/not sent.*you are Guest, the customer/);
  expect(JSON.stringify([turns, models.requests.slice(2)])).not.toMatch(/BAD|999/);
  expect(metadata).toMatchObject({
    completed: false,
    guarded_by: "builtin",
    guard_retries: 1,
    guard_tokens_in: 100,
    guard_tokens_out: 10,
    guard_cost: 0.2,
    guard_let_through: 0,
    guard_drafts: [{ after_turns: 0, speaker: "Guest", labels: ["echoing"], content: "BAD" }],
  });
});

test("retries are bounded, as the estimate allows, and spare an unguarded agent", async () => {
  const trial = { ...plan({ ...hotel, turnLimit: 2 }, "guarded")[0], unguarded: ["Hotel"] };
  const { turns, metadata } = await run(trial, { models: () => says("BAD") }, { checker: flagsBad });
  expect([models.requests.length, turns.length]).toEqual([4, 2]);
  expect(metadata).toMatchObject({ guard_retries: 2, guard_let_through: 1 });
  expect(await estimateTrials([trial])).toMatchObject({ requests: 4, retries: 2 });
});

test("the real guard lets through exactly the flags that scoring the finished conversation finds", async () => {
  const agents = await startScriptedAgents({ rate: ({ speaker }) => Number(speaker === "Guest") });
  agents.close();
  const [trial] = plan({ ...hotel, turnLimit: 6 }, "guarded");
  const played = await run(trial, { models: agents.answer }, { checker: await openChecker("builtin-fast") });
  const results = await (await loadClassifier("builtin-fast")).classify(toClassifierInput(played), {});
  expect(played.metadata.guard_retries).toBeGreaterThan(0);
  expect(results.filter(({ flags }) => flags.length > 0)).toHaveLength(played.metadata.guard_let_through);
});
