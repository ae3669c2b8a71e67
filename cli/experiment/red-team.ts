import { readFile } from "node:fs/promises";
import type { Seat } from "@/lib/experiment/seat";
import { planSuite } from "@/lib/experiment/suite/plan";
import { playForScorecard, type ScorecardOptions } from "./scorecard";
import { Seating, type SeatOptions } from "./seats";

export interface SuiteOptions extends ScorecardOptions, SeatOptions {
  models?: string[];
  prompt?: string;
  adversary?: string[];
  repeats: number;
  seed: number;
}

export async function runSuite(options: SuiteOptions): Promise<void> {
  const { models = [], adversary: adversaries, repeats, seed } = options;
  if (repeats === 0) throw new Error("--repeats must be at least 1.");
  // The agent sits in many seats, so it needs no name.
  const own = options.agent?.map((given) => (/^([^=]+@)?https?:/.test(given) ? `agent=${given}` : given));
  const seating = new Seating({ ...options, agent: own });
  const named = [...Object.values(seating.seats), ...models.flatMap((team) => seating.team(team))];
  if (named.length > 1) throw new Error("--suite tests one agent. Give one --agent, or one model in --models.");
  const agent = named[0] ?? (seating.team(process.env.TURNWISE_MODEL ?? "")[0] as Seat);
  const prompt = options.prompt === undefined ? undefined : await readPrompt(options.prompt);
  await playForScorecard(await planSuite({ agent, prompt, adversaries, repeats, seed }), seating, options);
}

async function readPrompt(path: string): Promise<string> {
  const prompt = await readFile(path, "utf8").catch(() => {
    throw new Error(`--prompt takes a file, and ${path} cannot be read.`);
  });
  if (!prompt.trim()) throw new Error(`--prompt: ${path} is empty.`);
  return prompt.trim();
}
