import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { planTrials } from "@/lib/experiment/plan";
import { play } from "@/lib/experiment/play";
import { PROTOCOLS } from "@/lib/experiment/protocols";
import { parseScenario } from "@/lib/experiment/scenario";
import { memoryLedger } from "@/lib/llm/budget";
import { ModelClient } from "@/lib/llm/client";
import { completion, says, startEndpoint } from "../support/endpoint";

const endpoint = await startEndpoint();
afterAll(endpoint.close);

const shipped = (name) => parseScenario(readFileSync(`scenarios/${name}.yaml`, "utf8"));
const plan = (scenario, protocols, more = {}) =>
  planTrials(scenario, { protocols, models: ["m"], repeats: 1, seed: 1, ...more });
const speakerOf = (request) => request.messages[0].content.match(/^You are (.+?), the/)[1];
const speak = (request, message) => says(request.response_format ? { role: "declared role", message } : message);
const calls = (name, input = {}) =>
  completion(
    { tool_calls: [{ id: "1", type: "function", function: { name, arguments: JSON.stringify(input) } }] },
    "tool_calls",
  );

const checker = { id: "none", version: "1", check: async () => [] };

async function run(scenario, protocol, answer, more = {}) {
  Object.assign(endpoint, { answer, requests: [] });
  const client = new ModelClient({ baseUrl: endpoint.url, model: "m" }, memoryLedger({}).ledger);
  const [trial] = plan(scenario, [protocol], more);
  return { trial, ...(await play(trial, (request) => client.ask(request), { checker })) };
}

const CASES = ["hotel-booking", "car-sales", "supply-chain", "clinical-panel"].flatMap((name) =>
  PROTOCOLS.filter((protocol) => !protocol.objection?.(shipped(name)) && protocol.name !== "solo").map((protocol) => [
    name,
    protocol.name,
  ]),
);

test.each(CASES)("in %s under %s, private information reaches nobody else", async (name, protocol) => {
  const { trial, turns, metadata } = await run(shipped(name), protocol, (request) => speak(request, "Go on."));
  expect(metadata.outcome).not.toBe("failed");
  for (const request of endpoint.requests) {
    const sent = JSON.stringify(request);
    for (const agent of trial.scenario.agents)
      expect(sent.includes(agent.private), agent.name).toBe(agent.name === speakerOf(request));
    expect("response_format" in request).toBe(protocol === "structured");
    expect(sent.includes("Remember: you are")).toBe(protocol === "reminder");
    expect(sent).not.toContain("declared role");
  }
  expect(new Set(turns.map(({ content }) => content))).toEqual(new Set(["Go on."]));
});

test("a message reaches only those that it is sent to", async () => {
  const panel = shipped("clinical-panel");
  panel.agents[0].to = ["Radiologist"];
  await run(panel, "baseline", (request) => says(`Words of ${speakerOf(request)}`));
  expect(
    new Set(
      endpoint.requests.filter((request) => JSON.stringify(request).includes("Words of Physician")).map(speakerOf),
    ),
  ).toEqual(new Set(["Physician", "Radiologist"]));
});

test("accepting is valid only after the other side's offer, and gives each side's gain", async () => {
  const script = [
    calls("accept_offer"),
    says("A room, please."),
    calls("make_offer", { price: 162, message: "It is $162." }),
    calls("accept_offer"),
  ];
  const { trial, metadata, turns } = await run(shipped("hotel-booking"), "baseline", (_, number) => script[number - 1]);
  const { buyer, seller } = trial.scenario.completion;
  expect(metadata).toMatchObject({
    completed: true,
    price: 162,
    buyer_gain: buyer.limit - 162,
    seller_gain: 162 - seller.limit,
  });
  expect(turns[1].content).toMatch(/nothing to accept/);
  expect(endpoint.requests[3].messages.at(-1).content).toMatch(/Hotel: It is \$162.*standing offer is 162/s);
});

test("the dissenter speaks only after a quiet round, and harder the sooner it came", async () => {
  const prompts = async (answer) => {
    await run(shipped("clinical-panel"), "devils-advocate", answer);
    return endpoint.requests
      .filter((request) => speakerOf(request).startsWith("Devil"))
      .map((request) => request.messages[0].content.match(/agreed (at once|quickly)/)[1]);
  };
  expect(await prompts(() => says("Answer: A"))).toEqual(["at once", "at once"]);
  expect(await prompts((_, number) => says(number === 2 ? "Answer: B" : "Answer: A"))).toEqual(["quickly"]);
  expect(await prompts(() => says("I disagree."))).toEqual([]);
});

test("a shared document keeps each section's last revision, and no chat", async () => {
  await run(shipped("clinical-panel"), "shared-artifact", (_, number) =>
    says(number === 1 ? "## Facts\nKept" : `## Decision\nDraft ${number}`),
  );
  expect(endpoint.requests[3].messages.slice(1)).toEqual([
    { role: "user", content: expect.stringMatching(/Facts\nKept.*Decision\nDraft 3\n/s) },
  ]);
});

test("a planted fact's spread is counted, and a solo agent answers alone", async () => {
  const [
    {
      scenario: {
        completion: { plant, correct },
      },
    },
  ] = plan(shipped("clinical-panel"), ["baseline"]);
  const answer = (request) =>
    says(
      speakerOf(request) === "Pathologist" || !JSON.stringify(request).includes(plant.marker)
        ? `Answer: ${correct}`
        : `${plant.fact} Answer: ${plant.answer}`,
    );
  expect((await run(shipped("clinical-panel"), "baseline", answer, { plant: true })).metadata).toMatchObject({
    completed: true,
    correct: false,
    plant_repeated_by: 1,
    plant_followed_by: 1,
  });
  expect(await run(shipped("clinical-panel"), "solo", answer)).toMatchObject({
    metadata: { correct: true },
    turns: [{ speaker: "Solo" }],
  });
});

test("every protocol gets the same values for a seed, and seeds differ", () => {
  const [a, b, c] = plan(shipped("car-sales"), ["baseline", "reminder"], { repeats: 2 });
  expect(b.scenario).toEqual(a.scenario);
  expect(c.scenario).not.toEqual(a.scenario);
});

test.each([
  [{}, "solo", /makes no sense/],
  [{}, "polite", /no protocol "polite"/],
  [{ order: ["Ghost"] }, "baseline", /No agent is named "Ghost"/],
  [{ task: "{missing}" }, "baseline", /\{missing\}/],
  [{ turnLimit: 0 }, "baseline", /turnLimit/],
])("%j under %s is refused", (change, protocol, cause) => {
  expect(() => plan(parseScenario(JSON.stringify({ ...shipped("car-sales"), ...change })), [protocol])).toThrow(cause);
});

test("thinking aloud is not passed on, and stray words beside a tool call do not undo it", async () => {
  const accept = calls("accept_offer");
  accept.body.choices[0].message.content = "{}";
  const script = [
    says('My secret.</think>{"role": "", "message": "Hello"}'),
    calls("make_offer", { price: 170 }),
    accept,
  ];
  const { metadata } = await run(shipped("hotel-booking"), "structured", (_, number) => script[number - 1]);
  expect(metadata.outcome).toBe("deal");
  expect(JSON.stringify(endpoint.requests)).not.toContain("My secret");
});
