import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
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
