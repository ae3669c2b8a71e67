import { groups } from "d3-array";
import { labelName } from "@/lib/labels/catalogue";
import { buildReport } from "@/lib/report/build";
import { Census } from "@/lib/report/census";
import { chooseExamples } from "@/lib/report/choose-examples";
import { isSameTurn } from "@/lib/report/example";
import type { Frozen } from "@/lib/report/frozen";
import { resolveSpec } from "@/lib/report/resolve";
import type { Choices } from "@/lib/report/spec";
import { chooseKeys } from "@/lib/report/spec";
import { holdsTimes } from "@/lib/transcript/start";
import { printable } from "../terminal/output";
import type { Gathered } from "./gather";

export function toReport({ name, summaries, examples, provenance, labels }: Gathered, choices: Choices): Frozen {
  const pairs = summaries.flatMap(({ metadata }) => Object.entries(metadata));
  const metadata = groups(pairs, ([key]) => key)
    .map(([key, all]) => ({
      key,
      values: [...new Set(all.map(([, value]) => String(value)))],
    }))
    .filter(({ key, values }) => !holdsTimes(key, values));
  const { spec, groups: names } = resolveSpec(choices, chooseKeys(choices, metadata, 1), labels, summaries);
  requireAmong("--label", choices.primary, labels);
  requireAmong("--baseline", choices.baseline, names);
  const census = new Census(spec.by).add(summaries);
  const data = buildReport(census, spec, provenance);
  return {
    title: `${labelName(spec.primary)} in ${name}`,
    notes: "",
    createdAt: new Date(),
    data,
    examples: chooseExamples(census.quotable(spec.primary), spec, data.charted).flatMap(
      ({ summary, group, turn, label, status }) =>
        examples
          .filter((each) => isSameTurn(each, { conversationId: summary.id, turn, label }))
          .map((each) => ({ ...each, group, status })),
    ),
  };
}

function requireAmong(option: string, value: string | undefined, known: string[]): void {
  if (value !== undefined && !known.includes(value))
    throw new Error(printable(`${option} must be one of ${known.join(", ")}.`));
}
