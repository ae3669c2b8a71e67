import { greatest } from "d3-array";
import { z } from "zod";
import { CORE_LABELS } from "@/lib/labels/core";
import { storable } from "@/lib/storable";
import { AGENT_KEYS, CONVERSATION_KEYS, likelyGroupKey, METADATA_PREFIX } from "@/lib/transcript/grouping";
import { NO_VALUE } from "@/lib/transcript/metadata";
import { BOUND_ADVICE, isBound, isZone, PERIOD_KEYS, ZONE_ADVICE } from "@/lib/transcript/period";
import { type Summary, sizeOf } from "./summary";

export const REPORT_KEYS = [...CONVERSATION_KEYS, ...AGENT_KEYS];

const text = z.string().max(2000).overwrite(storable);
const key = text.refine(
  (value) => REPORT_KEYS.includes(value) || value.startsWith(METADATA_PREFIX),
  `Use ${REPORT_KEYS.join(", ")} or meta.KEY.`,
);

export const reportFiltersSchema = z
  .record(text, text)
  .refine(
    (filters) => Object.keys(filters).every(isReportFilter),
    "Filter by agent, model, from, to, zone or meta.KEY.",
  )
  .refine(({ from, to }) => [from, to].every((bound) => bound === undefined || isBound(bound)), BOUND_ADVICE)
  .refine(({ zone }) => zone === undefined || isZone(zone), ZONE_ADVICE)
  .describe(
    "Values for `agent`, `model`, `from`, `to`, `zone` and `meta.KEY`, as the list of conversations takes them.",
  );

const specSchema = z.strictObject({
  labels: z.array(text).min(1).max(50),
  primary: text.describe("The label that the answer is about."),
  by: key.describe("What to group by: `none`, `dataset`, `models`, `model`, `role` or `meta.KEY`."),
  within: key.describe("A second key, within each value of which the groups are compared too."),
  baseline: text.describe("The group that every other is compared with."),
  contrast: text.describe("The group that the answer is about."),
  scenario: text.describe('The metadata key that names a repeated scenario, or "" for none.'),
  outcome: text.describe('The metadata key that holds the outcome of the task, or "" for none.'),
  filters: reportFiltersSchema,
});

/** A filter on flags would choose conversations by the very thing being measured. */
export function isReportFilter(key: string): boolean {
  return key.startsWith(METADATA_PREFIX) || key === "agent" || key === "model" || PERIOD_KEYS.includes(key);
}

export const choicesSchema = specSchema.partial();

export type Spec = z.infer<typeof specSchema>;
export type Choices = z.infer<typeof choicesSchema>;

/** The key of an experiment's scenarios, whose names end in their seeds. */
export const SEEDED_SCENARIO = "scenario_id";
const SCENARIO_KEYS = [SEEDED_SCENARIO, "scenario", "task_id"];
const OUTCOME_KEYS = ["completed", "success", "reward", "is_correct", "correct", "outcome"];
export const BASELINE_NAME = /^(baseline|base|control|default|before|original|old)\b/i;

/** A zone with no date narrows nothing, and would make an audit of everything look like one of a part. */
export function withoutIdleZone({ zone, ...others }: Record<string, string> = {}): Record<string, string> {
  return zone && zone !== "UTC" && (others.from || others.to) ? { ...others, zone } : others;
}

/** The metadata that a report reads, chosen or guessed from the keys that the conversations have. */
export function chooseKeys(choices: Choices, metadata: { key: string; values: string[] }[], datasets: number) {
  const find = (names: string[]) => names.find((name) => metadata.some(({ key }) => key === name)) ?? "";
  // Free text is no outcome, and may hold what a shared report must not.
  const isPlainOutcome = (name: string) =>
    metadata.some(
      ({ key, values }) => key === name && values.every((value) => /^[\w.+-]{1,24}$/.test(value) || value === NO_VALUE),
    );
  const by = choices.by ?? likelyGroupKey(metadata, datasets);
  const within = choices.within === by ? "none" : (choices.within ?? "none");
  const scenario =
    choices.scenario ?? find(SCENARIO_KEYS.filter((name) => ![by, within].includes(METADATA_PREFIX + name)));
  return {
    by,
    within,
    scenario,
    outcome: choices.outcome ?? find(OUTCOME_KEYS.filter(isPlainOutcome)),
    filters: withoutIdleZone(choices.filters),
  };
}

/** The commonest core label, or the commonest of any if no core label occurs. It must not depend on how groups differ. */
export function choosePrimary(choices: Choices, labels: string[], summaries: Summary[]): string {
  if (choices.primary && labels.includes(choices.primary)) return choices.primary;
  const flagged = new Map<string, number>();
  for (const summary of summaries)
    for (const label of new Set(summary.flags.map((flag) => flag.label)))
      flagged.set(label, (flagged.get(label) ?? 0) + sizeOf(summary));
  const core = labels.filter((label) => CORE_LABELS.some(({ id }) => id === label));
  const commonest = (among: string[]) => greatest(among, (label) => flagged.get(label));
  return commonest(core) ?? commonest(labels) ?? core[0] ?? labels[0] ?? "";
}

/** `groups` has the likeliest baseline first. */
export function chooseContrast(choices: Choices, groups: string[]) {
  const known = (name?: string) => groups.find((group) => group === name);
  const others = groups.filter((group) => group !== choices.contrast);
  const baseline =
    known(choices.baseline) ?? others.find((group) => BASELINE_NAME.test(group)) ?? others[0] ?? groups[0] ?? "";
  const contrast = choices.contrast === baseline ? undefined : known(choices.contrast);
  return { baseline, contrast: contrast ?? groups.find((group) => group !== baseline) ?? baseline };
}
