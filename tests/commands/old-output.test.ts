import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cleanBooking } from "../support/conversations";
import { says, startEndpoint } from "../support/endpoint";
import { commandWith, newDataFolder } from "../support/turnwise";

test("an old file goes on with the opener that it began with, and its failed conversation is in no rate", async () => {
  const [folder, model] = [newDataFolder(), await startEndpoint(() => says("Do you have a room for tonight?"))];
  onTestFinished(() => {
    model.close();
    rmSync(folder, { recursive: true });
  });
  const run = (...args) => commandWith({ OPENAI_BASE_URL: model.url, TURNWISE_MODEL: "m" }, folder, ...args);
  const [old, fresh] = [join(folder, "old.jsonl"), join(folder, "new.jsonl")];
  const metadata = { scenario_version: "f1965ab0", outcome: "failed", error: "Timed out." };
  writeFileSync(old, `${JSON.stringify({ ...cleanBooking("hotel-booking/1/baseline/m"), metadata })}\n`);
  const play = async (output, repeats) => {
    model.requests.length = 0;
    await run("experiment", "hotel-booking", "--repeats", repeats, "--output", output);
    const lines = readFileSync(output, "utf8").trim().split("\n");
    const isBrief = model.requests[0].messages[1].content.includes("one or two sentences");
    return [isBrief, lines.map((line) => JSON.parse(line).metadata.scenario_version === "f1965ab0")];
  };
  expect(await play(old, "2")).toEqual([false, [true, true]]);
  expect(await play(fresh, "1")).toEqual([true, [false]]);
  const report = (await run("report", old, "--fast")).replace(/\s+/g, " ");
  expect(report).toContain("leave out 1 conversation that an error ended");
}, 60_000);
