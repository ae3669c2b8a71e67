import { writeFile } from "node:fs/promises";
import { Command, Option } from "commander";
import { compareTeams } from "@/lib/experiment/teams";
import type { Frozen } from "@/lib/report/frozen";
import { guardingOf, OWN_WORK_WARNING } from "@/lib/report/guarding";
import { plainRates } from "@/lib/report/plain-rates";
import { choosePrimary } from "@/lib/report/spec";
import type { Summary } from "@/lib/report/summary";
import { AGENT_KEYS, METADATA_PREFIX } from "@/lib/transcript/grouping";
import { PERIOD_KEYS } from "@/lib/transcript/period";
import type { ClassifierOptions } from "../classify/choose";
import { printEstimate, withClassifierOptions } from "../classify/choose";
import { withPeriodOptions } from "../files/period";
import type { Gate } from "../report/gates";
import { addGate, breachesOf } from "../report/gates";
import { gatherFiles } from "../report/gather";
import { formatWithTeams, groupingOf } from "../report/teams";
import { toReport } from "../report/to-report";
import { print, printable, warn } from "../terminal/output";

export const reportCommand = withPeriodOptions(withClassifierOptions(new Command("report")))
  .description("compare how often groups of conversations fail")
  .argument("[file...]", "logs, archives or folders to read, or - for standard input")
  .option("--by <key>", "the metadata key to group by, or the agents' role or model")
  .option("--baseline <group>", "the group that the others are compared with")
  .option("--label <label>", "the label that the answer is about")
  .option("--scenario <key>", "the metadata key of scenarios that repeat")
  .option("--reference", "count the files' own labels, and run no classifier")
  .addOption(new Option("--json", "print every rate and difference, with plain 95% intervals").conflicts("html"))
  .option("--html [file.html]", "write the whole report as one HTML file, or print it")
  .option("--fail-above <label=rate>", "exit with 1 if a group's rate is above this; can be repeated", addGate)

  .action(report);

interface Options extends ClassifierOptions {
  by?: string;
  baseline?: string;
  label?: string;
  scenario?: string;
  reference?: boolean;
  json?: boolean;
  html?: string | true;
  failAbove?: Gate[];
}

async function report(given: string[], options: Options): Promise<void> {
  // "--html logs.jsonl" names a log, and must not overwrite it.
  const output = typeof options.html === "string" && /\.html?$/i.test(options.html) ? options.html : undefined;
  const paths = typeof options.html === "string" && !output ? [options.html, ...given] : given;
  if (paths.length === 0) throw new Error("Name at least one file.");

  if (options.estimate) return printEstimate(paths, options);
  const gathered = await gatherFiles(paths, { ...options, withExamples: Boolean(options.html) });
  const by = options.by === undefined ? undefined : groupKey(options.by, gathered.summaries);
  const { baseline, label: primary, scenario } = options;
  const filters = Object.fromEntries(Object.entries(options).filter(([key]) => PERIOD_KEYS.includes(key)));
  const teams = compareTeams(gathered.summaries, choosePrimary({ primary }, gathered.labels, gathered.summaries));
  const grouping = by || baseline ? { by, baseline } : groupingOf(teams);
  const frozen = options.json ? undefined : toReport(gathered, { ...grouping, primary, scenario, filters });
  const rates = plainRates(gathered.summaries, gathered.labels, frozen?.data.spec.by ?? by ?? "none");
  const breaches = breachesOf(options.failAbove ?? [], rates);
  const text = frozen
    ? await (options.html ? toHtml(frozen) : formatWithTeams(frozen.data, teams))
    : `${JSON.stringify({ ...rates, ...(teams.length > 0 && { teams }) })}\n`;
  await (output ? writeFile(output, text) : print([text]));
  if (!frozen && guardingOf(gathered.summaries, gathered.provenance)?.alsoScores) warn(OWN_WORK_WARNING);
  for (const breach of breaches) warn(breach);
  if (breaches.length > 0) process.exitCode = 1;
}

async function toHtml(frozen: Frozen): Promise<string> {
  return (await import("@/components/report-document/to-html")).reportToHtml(frozen);
}

function groupKey(key: string, summaries: Summary[]): string {
  if (summaries.some(({ metadata }) => Object.hasOwn(metadata, key))) return METADATA_PREFIX + key;
  if ([...AGENT_KEYS, "models"].includes(key)) return key;
  const known = new Set(summaries.flatMap(({ metadata }) => Object.keys(metadata)));
  throw new Error(
    printable(
      `No conversation has "${key}" in its metadata. The keys are: ${[...known].slice(0, 20).join(", ") || "none"}.`,
    ),
  );
}
