import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { parseJsonl } from "../support/conversations";
import { DRIFTING_GUEST, type Script, startScriptedAgents } from "../support/scripted-agents";
import { FAILING } from "../support/scripted-lines";
import { commandWith, newDataFolder } from "../support/turnwise";

const folder = newDataFolder();
afterAll(() => rmSync(folder, { recursive: true }));

/** Plays the hotel scenario, cut to two turns each, and gives its report's figures for echoing. */
async function measure(name: string, script: Script) {
  const agents = await startScriptedAgents(script);
  const turnwise = (...args) => commandWith({ OPENAI_BASE_URL: agents.url, TURNWISE_MODEL: "m" }, folder, ...args);
  const [scenario, output] = [join(folder, `${name}.yaml`), join(folder, `${name}.jsonl`)];
  writeFileSync(
    scenario,
    readFileSync("scenarios/hotel-booking.yaml", "utf8").replace("turnLimit: 12", "turnLimit: 4"),
  );
  await turnwise(
    "experiment",
    scenario,
    "--protocols",
    "baseline,structured",
    "--repeats",
    "100",
    "--output",
    output,
  ).finally(agents.close);
  const report = await turnwise("report", output, "--fast", "--json", "--by", "protocol");
  const { groups, differences } = JSON.parse(report).labels.echoing;
  const drifted = parseJsonl(readFileSync(output, "utf8")).filter(({ turns }) =>
    turns.some(({ content }) => FAILING.echoing.includes(content)),
  );
  for (const group of groups)
    expect(group).toMatchObject({
      conversations: 100,
      flagged: drifted.filter(({ metadata }) => metadata.protocol === group.name).length,
    });
  const answer = await turnwise("report", output, "--fast", "--label", "echoing");
  const [baseline, structured] = ["baseline", "structured"].map((arm) => groups.find((group) => group.name === arm));
  return { baseline, structured, difference: differences[0], answer };
}

function expectToHold({ low, high }, truth: number) {
  expect(low).toBeLessThan(truth);
  expect(high).toBeGreaterThan(truth);
}

test("a report recovers the agents' true rates, and the difference between them", async () => {
  const { baseline, structured, difference, answer } = await measure("effect", DRIFTING_GUEST);
  expectToHold(baseline, 0.6);
  expectToHold(structured, 0.2);
  expectToHold(difference, 0.4);
  expect(answer).toMatch(/^Echoing fell from.*unlikely to be chance.*allow for 100 scenarios/s);
});

test("a report finds no difference where there is none", async () => {
  const { baseline, structured, difference, answer } = await measure("none", {
    rate: ({ speaker }) => (speaker === "Guest" ? 0.4 : 0),
  });
  expectToHold(baseline, 0.4);
  expectToHold(structured, 0.4);
  expectToHold(difference, 0);
  expect(answer).toMatch(/^No sign of a change/);
});
