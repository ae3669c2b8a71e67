import { existsSync } from "node:fs";
import { appendFile, readFile, truncate } from "node:fs/promises";
import { count, plural } from "@/lib/display";
import type { Trial } from "@/lib/experiment/plan";
import { warn } from "../terminal/output";

/** The trials that an output file lacks. A last line that a kill cut short is removed, to be played again. */
export async function trialsLeft(path: string, trials: Trial[], willWrite: boolean): Promise<Trial[]> {
  if (willWrite) await appendFile(path, "");
  const bytes = existsSync(path) ? await readFile(path) : Buffer.alloc(0);
  const lastLine = bytes.lastIndexOf("\n") + 1;
  const lacksOnlyNewline = readLine(bytes.toString("utf8", lastLine))[0] !== undefined;
  const end = lacksOnlyNewline ? bytes.length : lastLine;
  const lines = bytes.toString("utf8", 0, end).split("\n").filter(Boolean);
  const versions = new Map(lines.map(readLine));
  // With no whole line before it, nothing shows that an unfinished one is ours to remove.
  if (versions.has(undefined) || (end === 0 && bytes.length > 0))
    throw new Error(`${path} holds something other than an experiment's output. Choose another file.`);
  if (trials.some(({ id, metadata }) => versions.has(id) && versions.get(id) !== metadata.scenario_version)) {
    throw new Error(`${path} was made from another version of this scenario. Choose another file.`);
  }
  if (willWrite) await (lacksOnlyNewline ? appendFile(path, "\n") : truncate(path, end));
  const left = trials.filter(({ id }) => !versions.has(id));
  if (left.length < trials.length)
    warn(`${path} has ${count(trials.length - left.length)} of the ${plural(trials.length, "conversation")} already.`);
  return left;
}

export async function holdsVersion(path: string | undefined, version: string): Promise<boolean> {
  if (!path || !existsSync(path)) return false;
  return (await readFile(path, "utf8")).split("\n").some((line) => readLine(line)[1] === version);
}

function readLine(line: string): [id: string | undefined, version: string | undefined] {
  try {
    const { id, metadata } = JSON.parse(line);
    return metadata.scenario_version ? [id, metadata.scenario_version] : [undefined, undefined];
  } catch {
    return [undefined, undefined];
  }
}
