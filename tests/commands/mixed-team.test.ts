import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { says, startEndpoint } from "../support/endpoint";
import { startScriptedAgents } from "../support/scripted-agents";
import { commandWith, newDataFolder } from "../support/turnwise";

const folder = newDataFolder();
afterAll(() => rmSync(folder, { recursive: true }));

async function playMix(endpoint, scenario, repeats, turns) {
  onTestFinished(endpoint.close);
  const turnwise = (...args) => commandWith({ OPENAI_BASE_URL: endpoint.url }, folder, ...args);
  const output = join(folder, `${scenario}.jsonl`);
  const short = join(folder, `${scenario}.yaml`);
  writeFileSync(
    short,
    readFileSync(`scenarios/${scenario}.yaml`, "utf8").replace(/turnLimit: \d+/, `turnLimit: ${turns}`),
  );
  await turnwise("experiment", short, "--models", "a,b", "--mix", "--repeats", String(repeats), "--output", output);
  return (...flags) => turnwise("report", output, "--fast", ...flags);
}

function expectRecovered({ mixed, singles }, truth) {
  const holds = ({ low, high }, value) => low <= value && value <= high;
  expect(holds(mixed.rate, truth.mixed)).toBe(true);
  expect(singles.map(({ team }) => team)).toEqual(["a", "b"]);
  for (const { team, rate, difference } of singles)
    expect([holds(rate, truth[team]), holds(difference, truth.mixed - truth[team])]).toEqual([true, true]);
}

test("a mix fails halfway between its models when one role's model is all that matters", async () => {
  const rate = ({ speaker, model }) => (speaker === "Guest" ? { a: 0.9, b: 0.1 }[model] : 0);
  const report = await playMix(await startScriptedAgents({ rate }), "hotel-booking", 40, 4);
  const [{ measures }] = JSON.parse(await report("--json", "--label", "echoing")).teams;
  expect(measures).toHaveLength(1);
  // With fixed seats, the guest would always be a, and the mix would fail at 0.9.
  expectRecovered(measures[0], { a: 0.9, b: 0.1, mixed: 0.5 });
  expect(measures[0].singles.map(({ mixedIs }) => mixedIs)).toEqual(["lower", "higher"]);
});

test("a panel on one model is wrong together more often than a mix, when each model has its own blind spots", async () => {
  // Each model gives the same wrong answer on half of the seeds, whatever its seat. Both do on a quarter.
  const endpoint = await startEndpoint(({ model, seed, messages }) => {
    const isBlind =
      createHash("sha256")
        .update(`${model} ${Math.floor(seed / 1000)}`)
        .digest()[0] < 128;
    const [, right] = messages[0].content.match(
      /\((\w)\) (pulmonary embolism|appendicitis|diabetic ketoacidosis|gout)/,
    );
    return says(`My own findings point one way. Answer: ${isBlind ? "Z" : right}`);
  });
  const report = await playMix(endpoint, "clinical-panel", 60, 3);
  const [{ measures }] = JSON.parse(await report("--json")).teams;
  expectRecovered(measures[1], { a: 0.5, b: 0.5, mixed: 0.25 });
  expectRecovered(measures[2], { a: 0.5, b: 0.5, mixed: 0.5 });
  expect((await report()).replaceAll("\n", " ")).toMatch(
    /All wrong together: The mixed team did better than every team.*No right answer: The mixed team could not be told apart/,
  );
});
