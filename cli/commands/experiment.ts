import { Command, InvalidArgumentError, Option } from "commander";
import type { ExperimentOptions } from "../experiment/run";
import { withModelOptions } from "../llm/options";

const list = (text: string) => text.split(",").map((item) => item.trim());
const repeated = (text: string, earlier: string[] = []) => [...earlier, text];

function wholeNumber(text: string): number {
  if (!/^\d{1,6}$/.test(text)) throw new InvalidArgumentError("Give a whole number below a million.");
  return Number(text);
}

export const experimentCommand = withModelOptions(
  new Command("experiment")
    .description("run agents under several protocols, and print their conversations as native JSONL")
    .argument("<scenario>", "hotel-booking, car-sales, supply-chain, clinical-panel, or a YAML or JSON file")
    .addOption(
      new Option(
        "--protocols <names>",
        "of baseline, reminder, structured, devils-advocate, shared-artifact, solo, guarded",
      )
        .argParser(list)
        .default(["baseline"], "baseline"),
    )
    .option("--repeats <count>", "how many seeds each protocol plays", wholeNumber, 1)
    .option("--models <names>", "to compare, in place of TURNWISE_MODEL; a+b deals them to the agents in order", list)
    .option("--mix", "also play a team that mixes the --models, which take the seats in turn")
    .option(
      "--agent <agent=url>",
      "seat your own agent, at a Chat Completions address; its key is TURNWISE_KEY_<AGENT>",
      repeated,
    )
    .option("--seat <agent=model>", "give one agent a model; model@name is on a named endpoint", repeated)
    .option(
      "--endpoint <name=url>",
      "name another endpoint, for --seat and --models; its key is TURNWISE_KEY_<NAME>",
      repeated,
    )
    .option("--fast", "guard with the fast classifier")
    .option("--tuned <file>", "guard with a tuned classifier")
    .option("--seed <number>", "the first seed", wholeNumber, 1)
    .option("--plant", "tell one member of a panel a wrong fact")
    .option("-o, --output <file>", "add to this file, skipping the conversations that it has"),
).action(async (scenario: string, options: ExperimentOptions) =>
  (await import("../experiment/run")).runExperiment(scenario, options),
);
