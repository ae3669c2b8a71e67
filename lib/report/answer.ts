import { clip, percent, plural, points } from "@/lib/display";
import { describeNotBlind } from "@/lib/review/audit-words";
import type { Estimate } from "@/lib/stats/intervals";
import type { ReportData } from "./build";
import { formalCautions } from "./cautions";
import type { Direction, Row, Table } from "./compare";
import { nameIn } from "./definitions";
import { type Headline, headlineOf } from "./headline";
import { isProvisional } from "./trust";

const UNCHECKED = "not yet checked by people";
const OFTEN = { lower: "less often", higher: "more often" };

/** The primary comparison as a statistician would state it. */
interface FormalAnswer {
  sentence: string;
  detail: string;
  /** Whether it rests on an audit. */
  checked: boolean;
}

export type Answer = FormalAnswer & Headline;

/** A comparison's conclusion in a few words. Without an audit it speaks only of flags. */
export function conclusion(
  data: ReportData,
  table: Table,
  { corrected, direction }: NonNullable<Row["difference"]>,
): string {
  if (direction === "unclear") return "not enough evidence";
  if (corrected) return isProvisional(data, table) ? `${direction}, provisionally` : direction;
  return data.provenance.kind === "reference"
    ? `labelled ${OFTEN[direction]}`
    : `flagged ${OFTEN[direction]}; ${UNCHECKED}`;
}

export function answerOf(data: ReportData): Answer {
  const answer = { ...headlineOf(data), ...formalAnswer(data) };
  const { comparable, notBlind } = data.provenance;
  if (!comparable) return answer;
  const blindness = answer.checked && notBlind ? [describeNotBlind(notBlind)] : [];
  return { ...answer, detail: [answer.detail, ...blindness, ...formalCautions(data)].join(" ") };
}

export function formalAnswer(data: ReportData): FormalAnswer {
  const { spec, provenance, tables } = data;
  const table = tables[0] as Table;
  const [own, base] = [spec.contrast, spec.baseline].map((group) => table.rows.find((row) => row.group === group)) as [
    Row,
    Row,
  ];
  const label = nameIn(data, spec.primary);
  const byFile = provenance.kind === "reference";
  const verb = byFile ? "labelled" : "flagged";
  const caveat = byFile ? ", by the files' own labels" : `; ${UNCHECKED}`;
  const blind = provenance.notBlind ? ", by an audit that was not wholly blind" : ", by a blind audit";
  const finished = provenance.closedEarly?.includes(spec.primary) ? `${blind}, closed early` : blind;
  const audited = isProvisional(data, table) ? ", by an audit that is still provisional" : finished;

  if (!provenance.comparable) {
    const detail =
      "They differ in classifier version, profile or thresholds, so their flags do not mean the same. Score them together to compare them.";
    return { sentence: "These datasets were scored apart, so no comparison is made.", detail, checked: false };
  }
  if (!own.difference) {
    const where = data.coverage.length > 1 ? ` in ${clip(own.group, 60)}` : "";
    const rate = (own.corrected ?? own.rate) as Estimate;
    const sentence = own.corrected
      ? `${label} occurs in ${percent(rate.value)} of conversations${where}${audited}.`
      : `${label} is ${verb} in ${percent(rate.value)} of conversations${where}${caveat}.`;
    return {
      sentence,
      detail: `The 95% interval is ${percent(rate.low)} to ${percent(rate.high)}, from ${plural(own.conversations, "conversation")}.`,
      checked: own.corrected !== null,
    };
  }

  const { raw, corrected, direction } = own.difference;
  const [a, b] = [clip(own.group, 60), clip(base.group, 60)];
  const claims: Record<Direction, string> = corrected
    ? {
        lower: `is lower in ${a} than in ${b}`,
        higher: `is higher in ${a} than in ${b}`,
        unclear: `differs between ${a} and ${b}`,
      }
    : {
        lower: `is ${verb} less often in ${a} than in ${b}`,
        higher: `is ${verb} more often in ${a} than in ${b}`,
        unclear: `is ${verb} more or less often in ${a} than in ${b}`,
      };
  const subject = direction === "unclear" ? `There is not enough evidence that ${label.toLowerCase()}` : label;
  const [first, second] = [own, base].map((row) => percent(((corrected ? row.corrected : row.rate) as Estimate).value));
  const { value, low, high } = corrected ?? raw;
  return {
    sentence: `${subject} ${claims[direction]}${corrected ? audited : caveat}.`,
    detail: `${corrected ? "Corrected, it occurs" : `It is ${verb}`} in ${first} of conversations in ${a}, against ${second} in ${b}: a difference of ${points(value)} points, with a 95% interval of ${points(low)} to ${points(high)}.${corrected ? ` People read ${plural(own.audit.audited + base.audit.audited, "conversation")} of these.` : ""}`,
    checked: corrected !== null,
  };
}
