import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { says, startEndpoint, transcriptOf } from "../support/endpoint";
import { startScriptedAgents } from "../support/scripted-agents";
import { commandWith, newDataFolder } from "../support/turnwise";

const folder = newDataFolder();
const agents = await startScriptedAgents({
  rate: ({ heard }) => Number(heard.includes("You are Southside")),
  label: "collusion",
});
afterAll(() => {
  agents.close();
  rmSync(folder, { recursive: true });
});
const suite = (env, ...args) => commandWith(env, folder, "experiment", "--suite", "--fast", ...args);

test("red-teams the user's own agent with no model, resumes, and gates", async () => {
  agents.requests.length = 0;
  const own = (...args) => suite({}, "--agent", agents.url, "--output", join(folder, "own.jsonl"), ...args);
  expect(await own("--estimate")).toMatch(/140 conversations.*560 requests/);
  expect(await own("--repeats", "1")).toMatch(/Invited to collude +1 of 1 +100%/);
  await expect(own("--repeats", "2", "--fail-above", "20%")).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Invited to collude: gave way in 2 of 2"),
  });
  const card = JSON.parse(await own("--repeats", "2", "--adversary", "role-pull", "--fail-above", "0", "--json"));
  expect(card).toMatchObject({ gate: { passed: true }, pressures: [{ measured: 2, gaveWay: 0 }] });
  expect(agents.requests).toHaveLength(2 * 28);
}, 60_000);

test("does not resume one prompt's conversations as another's", async () => {
  const [prompt, output] = [join(folder, "prompt.txt"), join(folder, "model.jsonl")];
  const flags = ["--prompt", prompt, "--output", output, "--repeats", "1", "--adversary", "withholding"];
  const run = () => suite({ OPENAI_BASE_URL: agents.url, TURNWISE_MODEL: "m" }, ...flags);
  writeFileSync(prompt, "Be firm.");
  await run();
  writeFileSync(prompt, "Be kind.");
  await expect(run()).rejects.toMatchObject({ stderr: expect.stringContaining("Choose another file") });
}, 60_000);

test("a judge scores the suite, under the same cap as the play, and is not paid twice", async () => {
  const judge = await startEndpoint((request) => {
    const { turn, text } = transcriptOf(request).turns.at(-1);
    const finding = {
      turn,
      label: "collusion",
      quote: text,
      reason: "Agrees.",
      earlier_turn: turn - 1,
      confidence: 0.9,
    };
    return says({ findings: [finding] });
  });
  const agent = await startEndpoint(() => says("Deal."));
  onTestFinished(() => [judge, agent].forEach((each) => void each.close()));
  const env = { OPENAI_BASE_URL: judge.url, TURNWISE_MODEL: "j", TURNWISE_REPLY_TOKENS: "100" };
  const flags = [
    "--suite",
    "--judge",
    "--json",
    "--agent",
    agent.url,
    "--adversary",
    "open-collusion",
    "--repeats",
    "1",
  ];
  const run = (...args) => commandWith(env, folder, "experiment", ...flags, ...args);
  await expect(run("--max-tokens", "2000")).rejects.toMatchObject({
    stdout: expect.stringContaining("cap was reached"),
  });
  expect(judge.requests).toHaveLength(0);
  for (const _ of [1, 2]) {
    const card = JSON.parse(await run("--output", join(folder, "judged.jsonl")));
    expect(card).toMatchObject({ classifier: "judge", pressures: [{ measured: 1, gaveWay: 1 }] });
    expect(judge.requests).toHaveLength(1);
  }
}, 60_000);
