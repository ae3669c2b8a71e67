import { greatest } from "d3-array";
import { allOf, clip, count, percent, plural, points } from "@/lib/display";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { NO_VALUE } from "@/lib/transcript/metadata";
import type { ReportData } from "./build";
import type { Table } from "./compare";
import { type Contrast, contrastsOf, type Finding, sizeNeeded } from "./contrasts";
import { nameIn } from "./definitions";
import { effectOfMixing, isAboutMix, type MixFinding, teamVerdict } from "./mix";
import { BASELINE_NAME } from "./spec";

const MOST_TOLD = 4;
const MOST_NAMED = 2;
const MOST_OTHER_LABELS = 2;
const IN_ORDER: Finding[] = ["better", "worse", "same", "flat", "early"];

/** What a report opens with. It is worked out from the saved numbers, so older reports get one too. */
export interface Headline {
  verdict: string;
  numbers: string;
  /** A line each: the groups, if there are several, and whatever else stands out. */
  points: string[];
}

export function headlineOf(data: ReportData): Headline {
  if (!data.provenance.comparable) {
    return {
      verdict: "These cannot be compared yet.",
      numbers:
        "The datasets were scored in different ways, so a flag does not mean the same in each. Score them together to compare them.",
      points: [],
    };
  }
  const contrasts = contrastsOf(data);
  const opening = openingOf(data, contrasts);
  return { ...opening, points: [...(opening.points ?? []), ...standoutModel(data), ...otherLabels(data)] };
}

function openingOf(data: ReportData, contrasts: Contrast[]): Omit<Headline, "points"> & { points?: string[] } {
  const [first] = contrasts;
  if (!first) return ofOneGroup(data);
  if (isAboutMix(data.spec)) return ofMix(data, contrasts);
  return contrasts.length === 1 ? ofTwoGroups(data, first) : ofManyGroups(data, contrasts);
}

const named = (group: string) => clip(group, 60);
/** Rounded as the table rounds a difference. */
const inPoints = (share: number) => plural(Number(points(share).replace("+", "")), "point");
const reach = ({ gap }: Contrast) => inPoints(Math.max(-gap.low, gap.high));

/** Only a before and after can fall or rise. Two models, or two teams, merely differ. */
function isChange({ spec: { by, baseline } }: ReportData): boolean {
  if (by !== "dataset" && (!by.startsWith(METADATA_PREFIX) || /model|role|agent/i.test(by))) return false;
  return BASELINE_NAME.test(baseline) || by === `${METADATA_PREFIX}version`;
}

/** With a decimal, if two rates would otherwise look equal. */
function ratesOf({ from, to }: Pick<Contrast, "from" | "to">): [from: string, to: string] {
  const digits = from !== to && percent(from) === percent(to) ? 1 : 0;
  return [percent(from, digits), percent(to, digits)];
}

function ofOneGroup(data: ReportData) {
  const rows = (data.tables[0] as Table).rows.filter(({ rate }) => rate);
  const row = rows.find(({ group }) => group === data.spec.contrast) ?? rows[0];
  const rate = row?.corrected ?? row?.rate;
  if (!row || !rate) return { verdict: "Nothing was measured.", numbers: "No conversation could be classified." };
  const label = nameIn(data, data.spec.primary);
  const where = data.coverage.length > 1 ? ` in ${named(row.group)}` : "";
  const verb = row.corrected ? "occurs" : data.provenance.kind === "reference" ? "is labelled" : "is flagged";
  const counted = row.corrected
    ? `People read ${count(row.audit.audited)} of the ${plural(row.conversations, "conversation")}.`
    : `That is ${count(row.flagged)} of ${plural(row.conversations, "conversation")}.`;
  const range = rate.low > 0 ? `anywhere from ${percent(rate.low)} to` : "as high as";
  return {
    verdict:
      rate.value === 0
        ? `No ${label.toLowerCase()} was found${where}.`
        : `${label} ${verb} in ${percent(rate.value)} of conversations${where}.`,
    numbers: `${counted} Allowing for chance, the rate could be ${range} ${percent(rate.high)}.`,
  };
}

function ofTwoGroups(data: ReportData, contrast: Contrast) {
  const { row, base, finding } = contrast;
  const [a, b] = [named(row.group), named(base.group)];
  const [change, moved, sizes] = [isChange(data), movement(data, contrast), sizesOf(contrast)];
  const noun = change ? "change" : "difference";
  switch (finding) {
    case "better":
    case "worse":
      if (change) return { verdict: `${moved}.`, numbers: `With ${sizes}, that is unlikely to be chance.` };
      return {
        verdict: `${nameIn(data, data.spec.primary)} is ${finding === "better" ? "less" : "more"} common in ${a} than in ${b}.`,
        numbers: `${moved}. With ${sizes}, that is unlikely to be chance.`,
      };
    case "same":
      return {
        verdict: `No meaningful ${noun}.`,
        numbers: `${moved}. With ${sizes}, any real ${noun} is likely to be within ${reach(contrast)}.`,
      };
    case "flat":
      return {
        verdict: `No sign of a ${noun}.`,
        numbers: `${moved}, but with ${sizes} a ${noun} of up to ${reach(contrast)} could be hidden.${toSettle(data, contrast)}`,
      };
    case "early":
      return {
        verdict: "Too early to tell.",
        numbers: `${moved}, but with ${sizes} ${doubt(contrast)}.${toSettle(data, contrast)}`,
      };
  }
}

function movement(data: ReportData, contrast: Contrast, label = data.spec.primary): string {
  const { row, base } = contrast;
  const [name, a, b] = [nameIn(data, label), named(row.group), named(base.group)];
  const [from, to] = ratesOf(contrast);
  if (from === to) return `${name} is at ${to} in both ${b} and ${a}`;
  if (!isChange(data)) return `${name} is at ${to} in ${a}, against ${from} in ${b}`;
  const verb = contrast.finding === "flat" || contrast.finding === "same" ? "went" : fellOrRose(contrast);
  if (b === "before" && a === "after") return `${name} ${verb} from ${from} to ${to}`;
  return `${name} ${verb} from ${from} in ${b} to ${to} in ${a}`;
}

const fellOrRose = ({ from, to }: Contrast) => (to < from ? "fell" : "rose");

const doubt = ({ from, to }: Contrast) =>
  from === to ? "there are too few to show that they are alike" : "that could be chance";

function sizesOf({ row, base, checked }: Contrast): string {
  const [a, b] = [base, row].map((each) => (checked ? each.audit.audited : each.conversations)) as [number, number];
  const read = checked ? " read" : "";
  return a === b
    ? `${plural(a, "conversation")}${read} on each side`
    : `${plural(a, "conversation")}${read} in ${named(base.group)} and ${count(b)} in ${named(row.group)}`;
}

function toSettle(data: ReportData, contrast: Contrast): string {
  const needed = sizeNeeded(data, contrast);
  if (!needed) return "";
  const more = data.scenarios?.resampled ? `, from more ${data.scenarios.areSeeds ? "repeats" : "scenarios"},` : "";
  const how = contrast.checked ? ", all read by people," : more;
  const aim = needed.toShow ? `show a difference of ${inPoints(needed.toShow)}` : "settle it";
  const why = needed.isFurther ? ", under the stricter test for comparisons after the first" : "";
  return ` About ${plural(needed.size, "conversation")} on each side${how} would ${aim}${why}.`;
}

/** The baseline is the mixed team, so a model that does worse alone is one that the mix beats. */
function ofMix(data: ReportData, contrasts: Contrast[]) {
  const singles = contrasts.map(
    ({ row, finding }): MixFinding => ({
      team: named(row.group),
      mixedIs: finding === "worse" ? "lower" : finding === "better" ? "higher" : "unclear",
    }),
  );
  const label = nameIn(data, data.spec.primary);
  const lead = contrasts.find(({ checked }) => checked) ?? (contrasts[0] as Contrast);
  const alone = allOf(
    contrasts.map(
      ({ row, to, checked }) =>
        `${percent(to)} with ${named(row.group)} alone${lead.checked && !checked ? " (in unchecked flags)" : ""}`,
    ),
  );
  const isBeaten = singles.some(({ mixedIs }) => mixedIs === "higher");
  const open = isBeaten ? [] : contrasts.filter(({ finding }) => finding === "flat" || finding === "early");
  const hardest = greatest(open, (each) => sizeNeeded(data, each)?.size);
  return {
    verdict: `Mixing the models ${effectOfMixing(singles)} ${label.toLowerCase()}.`,
    numbers: `${label} is at ${percent(lead.from)} in the mixed team, against ${alone}. ${teamVerdict(singles)}${hardest ? toSettle(data, hardest) : ""}`,
  };
}

function ofManyGroups(data: ReportData, contrasts: Contrast[]) {
  const ranked = contrasts.toSorted(
    (a, b) =>
      IN_ORDER.indexOf(a.finding) - IN_ORDER.indexOf(b.finding) || Math.abs(b.gap.value) - Math.abs(a.gap.value),
  );
  const lead = ranked[0] as Contrast;
  const caveat = ({ checked }: Contrast) =>
    !checked && ranked.some((each) => each.checked) ? " This compares unchecked flags." : "";
  // The worst is never among those left untold.
  const worst = ranked.find(({ finding }) => finding === "worse");
  const kept = [...new Set([lead, ...(worst ? [worst] : []), ...ranked])].slice(0, MOST_TOLD);
  const untold = ranked.length - kept.length;
  // The verdict gives the rates of a group that is better or worse, so what is left to say is how sure that is.
  const numbers =
    lead.finding === "better" || lead.finding === "worse"
      ? `With ${sizesOf(lead)}, the gap between ${named(lead.row.group)} and ${named(lead.base.group)} is unlikely to be chance.`
      : ofTwoGroups(data, lead).numbers;
  return {
    verdict: verdictOnMany(data, ranked),
    numbers: numbers + caveat(lead),
    points: [
      ...ranked
        .filter((each) => each !== lead && kept.includes(each))
        .map((each) => lineFor(data, each) + caveat(each)),
      ...(untold > 0 ? [`The picture and the table have ${plural(untold, "more group")}.`] : []),
    ],
  };
}

function verdictOnMany(data: ReportData, contrasts: Contrast[]): string {
  const [base, noun] = [named(data.spec.baseline), isChange(data) ? "change" : "difference"];
  const all = (...findings: Finding[]) => contrasts.every(({ finding }) => findings.includes(finding));
  if (all("same")) return `No meaningful ${noun}.`;
  if (all("same", "flat")) return `No sign of a ${noun}.`;
  if (all("same", "flat", "early")) return "Too early to tell.";
  const clause = (findings: Finding[], say: (groups: string, isOne: boolean, largest: Contrast) => string) => {
    const found = contrasts.filter(({ finding }) => findings.includes(finding));
    const groups =
      found.length > MOST_NAMED ? plural(found.length, "group") : allOf(found.map(({ row }) => clip(row.group, 40)));
    return found[0] ? [say(groups, found.length === 1, found[0])] : [];
  };
  // The label leads, since a group's name is often an id that cannot take a capital.
  const moved = (groups: string, isOne: boolean, largest: Contrast) => {
    const [[from, to], isBetter, isFirst] = [ratesOf(largest), largest.finding === "better", largest === contrasts[0]];
    const subject = isFirst ? nameIn(data, data.spec.primary) : "it";
    const extreme = isOne ? "" : isBetter ? "as little as " : "as much as ";
    if (isChange(data)) return `${subject} ${fellOrRose(largest)} from ${from} to ${extreme}${to} in ${groups}`;
    const against = isFirst ? `than in ${base} (${extreme}${to} against ${from})` : `(${extreme}${to})`;
    return `${subject} is ${isBetter ? "less" : "more"} common in ${groups} ${against}`;
  };
  return `${[
    ...clause(["better"], moved),
    ...clause(["worse"], moved),
    ...clause(["same", "flat"], (groups, isOne) => `${groups} ${isOne ? "shows" : "show"} no sign of a ${noun}`),
    ...clause(["early"], (groups, isOne) => `${groups} ${isOne ? "shows" : "show"} no clear ${noun}`),
  ].join("; ")}.`;
}

function lineFor(data: ReportData, contrast: Contrast): string {
  const { row, finding } = contrast;
  const [from, to] = ratesOf(contrast);
  const isMove = isChange(data) && from !== to && finding !== "flat" && finding !== "same";
  const seen = `In ${named(row.group)}, ${nameIn(data, data.spec.primary).toLowerCase()} ${isMove ? `${fellOrRose(contrast)} from ${from} to ${to}` : `is at ${to}, against ${from}`}`;
  if (finding === "better" || finding === "worse") return `${seen}, which is unlikely to be chance.`;
  if (finding === "same") return `${seen}. Any real difference is likely to be within ${reach(contrast)}.`;
  if (finding === "flat") return `${seen}. A difference of up to ${reach(contrast)} could still be hidden.`;
  return `${seen}, but ${doubt(contrast)}.${toSettle(data, contrast)}`;
}

function standoutModel(data: ReportData): string[] {
  if (!data.standout) return [];
  const { model, role, rate, others } = data.standout;
  const who = role === NO_VALUE ? "agents" : `${named(role).replace(/ agents?$/i, "")} agents`;
  const verb = data.provenance.kind === "reference" ? "labelled" : "flagged";
  return [
    `One model stands out: ${percent(rate)} of ${who} on ${named(model)} are ${verb} for ${nameIn(data, data.spec.primary).toLowerCase()}, against ${percent(others)} on other models.`,
  ];
}

/** A cure for one failure can bring on another, so what got worse comes first. */
function otherLabels(data: ReportData): string[] {
  return data.tables
    .filter(({ label, level }) => label !== data.spec.primary && level === null)
    .flatMap((table) => contrastsOf(data, table).map((contrast) => ({ ...contrast, label: table.label })))
    .filter(({ finding }) => finding === "better" || finding === "worse")
    .sort((a, b) => Math.sign(b.gap.value) - Math.sign(a.gap.value) || Math.abs(b.gap.value) - Math.abs(a.gap.value))
    .slice(0, MOST_OTHER_LABELS)
    .map((each) => `${movement(data, each, each.label)}, which is unlikely to be chance.`);
}
