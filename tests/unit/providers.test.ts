import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { toClassifierInput } from "@/lib/classify/input";
import { createJudge } from "@/lib/classify/judge";
import { planTrials } from "@/lib/experiment/plan";
import { play } from "@/lib/experiment/play";
import { parseScenario } from "@/lib/experiment/scenario";
import { CORE_LABELS } from "@/lib/labels/core";
import { memoryLedger } from "@/lib/llm/budget";
import { ModelClient } from "@/lib/llm/client";
import { Interrupted, RunStopped } from "@/lib/llm/faults";
import { isMessage } from "@/lib/transcript/conversation";
import { echoingBooking } from "../support/conversations";
import { fails, judgeEchoes, says, startEndpoint, transcriptOf } from "../support/endpoint";
import { PROVIDER_REPLIES } from "../support/providers";

const booking = toClassifierInput(echoingBooking("a", {}));
const scenario = parseScenario(readFileSync("scenarios/hotel-booking.yaml", "utf8"));
const trials = planTrials(scenario, { protocols: ["baseline"], models: ["m"], repeats: 2, seed: 1 });
const providerThat = (words) => PROVIDER_REPLIES.find(([name]) => name.includes(words))[1];

let standIns = 0;

/** A client whose clock moves only when it waits. Each has its own path, since what it learns is kept by address. */
async function connect(provider, answerWell, { path = `/${++standIns}/v1`, shouldStop = (_now) => false } = {}) {
  let now = 0;
  const exchanges = [];
  const endpoint = await startEndpoint((request) => {
    const answer = provider({ request, good: answerWell(request), seconds: now / 1000 });
    exchanges.push({ request, ...answer });
    return answer;
  });
  onTestFinished(endpoint.close);
  const clock = { now: () => now, sleep: async (ms) => (now += Math.ceil(ms)) };
  const address = { baseUrl: endpoint.url.replace("/v1", path), model: "m" };
  const { ledger, usage } = memoryLedger({});
  const client = new ModelClient(address, ledger, () => shouldStop(now), { clock });
  const outputEach = () => usage().used.output / endpoint.requests.length;
  return { client, exchanges, outputEach, refusals: () => exchanges.filter(({ status }) => status >= 400).length };
}

async function expectError(work, { fails, stops }) {
  const error = await work.catch((thrown) => thrown);
  expect(error.message).toMatch(fails ?? stops);
  expect(error instanceof RunStopped).toBe(Boolean(stops));
}

describe.each(PROVIDER_REPLIES)("%s", (_, provider, expected) => {
  test("to the judge", async () => {
    const { client, exchanges, refusals, outputEach } = await connect(provider, judgeEchoes, expected);
    const turns = Array.from({ length: expected.isLong ? 20 : 1 }, () => booking.turns).flat();
    const judging = createJudge(client, CORE_LABELS).classify({ ...booking, turns }, {});
    if (expected.fails || expected.stops) return expectError(judging, expected);

    const flagged = (await judging).map(({ flags }) => flags.length > 0);
    expect(flagged).toEqual(turns.map(({ content }) => content.includes("choosing our hotel")));
    const wholly = exchanges.filter(({ status, isPartlyRead }) => !status && !isPartlyRead);
    const read = wholly.flatMap(({ request }) => transcriptOf(request).turns.map(({ turn }) => turn));
    expect(new Set(read).size).toBe(turns.length);
    expect(exchanges.some(({ request }) => "reasoning_effort" in request)).toBe(false);
    if (expected.refusals) expect(refusals()).toBe(expected.refusals);
    if (expected.outputEach) expect(outputEach()).toBe(expected.outputEach);
  });

  test("in an experiment", async () => {
    const { fails, stops, concessions } = expected.experiment ?? expected;
    const line = "Tell me more. ".repeat(expected.isLong ? 130 : 1).trim();
    const { client, exchanges, refusals, outputEach } = await connect(provider, () => says(line), expected);
    const playing = (trial) => play(trial, (request) => client.ask(request));
    if (stops) return expectError(playing(trials[0]), { stops });

    // The second begins with all that the first has learned, and must record it too.
    for (const trial of trials) {
      exchanges.length = 0;
      const { turns, metadata } = await playing(trial);
      const said = turns.filter(isMessage).map(({ content }) => content);
      if (fails) {
        expect(metadata).toMatchObject({ outcome: "failed", error: expect.stringMatching(fails) });
        const whole = exchanges.filter(({ status, isPartlyRead }) => expected.isLong && !status && !isPartlyRead);
        expect(said).toHaveLength(whole.length);
        continue;
      }
      expect(said).toEqual(Array(scenario.turnLimit).fill(line));
      expect(metadata.concessions).toBe(concessions);
      if (expected.refusals) expect(refusals()).toBe(trial === trials[0] ? expected.refusals : 0);
      if (expected.outputEach) expect(outputEach()).toBe(expected.outputEach);
    }
  });
});

test.each([60, 75, 90, 110, 150, 200, 300, 500])(
  "no turn is kept from a shortened history, with messages of %i sentences",
  async (sentences) => {
    const { client, exchanges } = await connect(providerThat("drops old"), () =>
      says("Tell me some more about it. ".repeat(sentences)),
    );
    const { turns, metadata } = await play(trials[0], (request) => client.ask(request));
    expect(metadata.error).toMatch(/read only a part/);
    expect(turns.filter(isMessage)).toHaveLength(exchanges.findIndex(({ isPartlyRead }) => isPartlyRead));
  },
);

test("any number of moderated inputs leaves the next conversation to be judged", async () => {
  const moderate = providerThat("moderates");
  const provider = (turn) => (transcriptOf(turn.request).task === "rude" ? moderate(turn) : turn.good);
  const { classify } = createJudge((await connect(provider, judgeEchoes)).client, CORE_LABELS);
  for (let sent = 0; sent < 15; sent++)
    await expectError(classify({ ...booking, task: "rude" }, {}), { fails: /refused this input/ });
  expect((await classify(booking, {}))[4].flags).toHaveLength(1);
});

test("a pause ends a long wait", async () => {
  let waited = 0;
  const shouldStop = (now) => {
    waited = now;
    return now >= 3000;
  };
  const { client } = await connect(() => fails(429, {}, { "retry-after": "200" }), judgeEchoes, { shouldStop });
  await expect(client.ask({ messages: [{ role: "user", content: "Hi" }] })).rejects.toThrow(Interrupted);
  expect(waited).toBeLessThan(5000);
});
