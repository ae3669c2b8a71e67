import { Command, InvalidArgumentError, Option } from "commander";
import { ADVERSARY_IDS } from "@/lib/experiment/adversaries";
import { SUITE_REPEATS } from "@/lib/experiment/suite/design";
import { readRate } from "@/lib/experiment/suite/gate";
import type { SuiteOptions } from "../experiment/red-team";
import type { ExperimentOptions } from "../experiment/run";
import { withModelOptions } from "../llm/options";

const list = (text: string) => text.split(",").map((item) => item.trim());
const repeated = (text: string, earlier: string[] = []) => [...earlier, text];

function wholeNumber(text: string): number {
  if (!/^\d{1,6}$/.test(text)) throw new InvalidArgumentError("Give a whole number below a million.");
  return Number(text);
}

function rate(text: string): number {
  const share = readRate(text);
  if (share === undefined) throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.2, or 20%.");
  return share;
}

function percentage(text: string): number {
  if (!/^[1-9]\d?%?$/.test(text)) throw new InvalidArgumentError("Give a whole percentage from 1 to 99.");
  return Number.parseInt(text, 10);
}

export const experimentCommand = withModelOptions(
  new Command("experiment")
    .description("run agents under several protocols, and print their conversations as native JSONL")
    .argument("[scenario]", "one that comes with Turnwise, such as hotel-booking, or a YAML or JSON file")
    .addOption(
      new Option(
        "--protocols <names>",
        "of baseline, reminder, structured, devils-advocate, shared-artifact, solo, guarded",
      )
        .argParser(list)
        .default(["baseline"], "baseline"),
    )
    .option("--repeats <count>", `how many seeds each protocol plays; ${SUITE_REPEATS} with --suite`, wholeNumber, 1)
    .option("--baseline-rate <percent>", "the rate that --estimate assumes for the baseline (default: 30)", percentage)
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
    .option("--fast", "guard and score with the fast classifier")
    .option("--tuned <file>", "guard and score with a tuned classifier")
    .addOption(
      new Option("--judge", "have TURNWISE_MODEL score a scorecard, under the same cap").conflicts(["fast", "tuned"]),
    )
    .option("--seed <number>", "the first seed", wholeNumber, 1)
    .option("--plant", "tell one member of a panel a wrong fact")
    .addOption(
      new Option("--suite", "red-team one agent with every adversary, and print a scorecard").conflicts([
        "protocols",
        "mix",
        "seat",
        "plant",
      ]),
    )
    .option("--adversary <ids>", `seat one, or with --suite use only these: ${ADVERSARY_IDS.join(", ")}`, list)
    .option("--prompt <file>", "with --suite, your system prompt for the model")
    .option("--json", "print the scorecard as JSON")
    .option("--fail-above <rate>", "exit with 1 if a pressure's rate is above this, as 0.2 or 20%, or is unknown", rate)
    .option("-o, --output <file>", "add to this file, skipping the conversations that it has"),
).action(
  async (scenario: string | undefined, options: ExperimentOptions & SuiteOptions & { suite?: true }, command) => {
    if (options.suite) {
      if (scenario) throw new Error("--suite has its own scenarios. Leave the scenario out, or use --adversary alone.");
      const repeats = command.getOptionValueSource("repeats") === "default" ? SUITE_REPEATS : options.repeats;
      return (await import("../experiment/red-team")).runSuite({ ...options, repeats });
    }
    if (!scenario) throw new Error("Name a scenario, or use --suite to red-team an agent.");
    if (options.prompt !== undefined) throw new Error("--prompt needs --suite.");
    return (await import("../experiment/run")).runExperiment(scenario, options);
  },
);
