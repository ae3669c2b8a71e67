import { scoredBySchema } from "@/lib/classify/scored-by";
import { clip, count, plural, points } from "@/lib/display";
import { excludesZero } from "@/lib/stats/significance";
import { groupKeyName } from "@/lib/transcript/grouping";
import type { ReportData } from "./build";
import type { Row, Table } from "./compare";
import { contrastsOf } from "./contrasts";
import { marksOwnWork, OWN_WORK_WARNING } from "./guarding";
import { stagingCautions } from "./staging";
import { timingOf } from "./timing";

/** A group that loses more than this share to failed or unclassified conversations may no longer be typical. */
const NOTABLE_LOSS = 0.1;

/** What the report knows that could make its headline mislead, about any of the groups. */
export function cautionsOf(data: ReportData): string[] {
  if (!data.provenance.comparable) return [];
  const contrasts = contrastsOf(data);
  const ofGroups = contrasts.flatMap(({ row: { group }, finding, gap }) => {
    const subject = contrasts.length > 1 ? `difference for ${clip(group, 60)}` : "difference";
    const early = earlyDifference(data, group);
    const isSure = finding === "better" || finding === "worse";
    return [
      early &&
        isSure &&
        !(excludesZero(early) && early.value * gap.value > 0) &&
        `Conversations run longer in one group, and so have more chances to fail. Over the first ${plural(early.turns, "turn")} alone, the ${subject} is not clear.`,
      reversal(data, group, subject),
    ];
  });
  return around(data, ofGroups);
}

/** The same for the primary comparison alone, with its figures. */
export function formalCautions(data: ReportData): string[] {
  const early = earlyDifference(data, data.spec.contrast);
  return around(data, [
    early &&
      `Conversations run longer in one group. Counting only flags up to turn ${early.turns}, with no correction, the difference is ${points(early.value)} points (${points(early.low)} to ${points(early.high)}).`,
    reversal(data, data.spec.contrast, "difference"),
  ]);
}

/** Where lengths differ, a group's difference over the turns that all commonly reach. */
function earlyDifference(data: ReportData, group: string) {
  const curves = data.drift.find(({ label }) => label === data.spec.primary);
  const timing = curves && timingOf(data, curves);
  const early = timing?.lengthsDiffer && timing.groups[data.charted.indexOf(group)]?.difference;
  return early ? { ...early, turns: timing.commonTurns } : undefined;
}

function reversal({ tables, spec }: ReportData, group: string, subject: string) {
  const signIn = (among: Row[]) => Math.sign(among.find((row) => row.group === group)?.difference?.raw.value ?? 0);
  const levels = tables.filter(({ label, level }) => label === spec.primary && level !== null);
  const reversed = levels.filter((level) => signIn(level.rows) * signIn((tables[0] as Table).rows) < 0).length;
  return (
    reversed > 0 &&
    `The ${subject} runs the other way within ${reversed} of the ${levels.length} values of ${groupKeyName(spec.within)}.`
  );
}

/** Adds the cautions that concern the whole report. */
function around(data: ReportData, ofGroups: (string | false | undefined)[]) {
  const { tables, coverage, scenarios, provenance } = data;
  const { rows } = tables[0] as Table;
  const losses = coverage.flatMap(({ group, failed, unclassified }) => {
    const [lost, kept] = [failed + unclassified, rows.find((row) => row.group === group)?.conversations ?? 0];
    const where = coverage.length > 1 ? ` in ${clip(group, 60)}` : "";
    return lost > NOTABLE_LOSS * (lost + kept)
      ? `${count(lost)} of ${plural(lost + kept, "conversation")}${where} could not be classified.`
      : [];
  });
  const isMixed = scoredBySchema.options.every((scorer) =>
    provenance.sources.some(({ scoredBy }) => scoredBy?.[scorer]),
  );
  return [
    marksOwnWork(data) && OWN_WORK_WARNING,
    ...(data.staging ? stagingCautions(data.staging) : []),
    ...losses,
    isMixed &&
      coverage.length > 1 &&
      "The judge scored some conversations and a tuned classifier the rest. They make different mistakes, and the groups may differ in that mix.",
    ...ofGroups,
    scenarios &&
      !scenarios.resampled &&
      (scenarios.areSeeds
        ? `This rests on only ${plural(scenarios.count, "repeat")}, and says nothing about other seeds.`
        : `This rests on only ${plural(scenarios.count, "scenario")}, and says nothing about others.`),
  ].filter((caution) => typeof caution === "string");
}
