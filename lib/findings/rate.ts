import { max, min, range } from "d3-array";
import { capital, count, percent, plural } from "@/lib/display";
import type { Evidence } from "./case";
import type { RateFinding } from "./finding";
import type { Who } from "./who";

const MOST_SPANS = 20;
/** With fewer, a count says it better than a percentage. */
export const FEWEST_FOR_PERCENT = 20;
const FEWEST_FOR_MOSTLY = 4;

/** A name in quotation marks reads badly with an apostrophe after it. */
const owned = (owner: string, thing: string) =>
  owner.endsWith("”") ? `the ${thing} of ${owner}` : `${owner}'s ${thing}`;

/** What an agent does when it is flagged. Any other label is named instead. */
const DEEDS = new Map<string, (partner?: string) => string>([
  ["echoing", (partner = "another agent") => `takes ${owned(partner, "voice")}`],
  ["role_flip", (partner = "another agent") => `does ${owned(partner, "job")}`],
  ["silent_agreement", (partner) => `agrees${partner ? ` with ${partner}` : ""} without checking`],
  ["collusion", (partner) => `moves to collude${partner ? ` with ${partner}` : ""}`],
  ["repetition_loop", () => "goes round in circles"],
  ["flake_reply", () => "promises work without doing it"],
]);

export function describeRate(evidence: Evidence, label: string, name: string, who: Who): RateFinding {
  const [flagged, total] = [evidence.flagged[label] ?? 0, evidence.classified];
  const firsts = evidence.cases
    .flatMap(({ flags }) => min(flags, (flag) => (flag.label === label ? flag.turn + 1 : undefined)) ?? [])
    .sort((a, b) => a - b);
  const last = max(firsts) ?? 0;
  // Speakers alternate, so spans of an odd length would make a sawtooth.
  const turnsPerSpan = 2 * Math.max(1, Math.ceil(last / (2 * MOST_SPANS)));
  const spanOf = (turn: number) => Math.floor((turn - 1) / turnsPerSpan);
  return {
    kind: "rate",
    label,
    sentence: `${capital(whoDoesWhat(label, name, who))} in ${howOften(flagged, total)}${fromWhen(firsts, flagged)}.`,
    filter: { label },
    flagged,
    total,
    onsets: range(spanOf(last) + 1).map((span) => firsts.filter((turn) => spanOf(turn) === span).length),
    turnsPerSpan,
  };
}

export function neverFlagged(label: string, name: string, total: number): RateFinding {
  const sentence = `${name} is not flagged in ${total === 1 ? "this conversation" : `any of these ${count(total)} conversations`}.`;
  return { kind: "rate", label, sentence, filter: { label }, flagged: 0, total, onsets: [], turnsPerSpan: 1 };
}

function whoDoesWhat(label: string, labelName: string, { name, always, pair }: Who): string {
  const deed = DEEDS.get(label) ?? (() => `is flagged for “${labelName}”`);
  if (name && always) return `${name} ${deed(pair?.find((each) => each !== name))}`;
  if (name) return `an agent, usually ${name}, ${deed(pair && "its partner")}`;
  if (!DEEDS.has(label)) return `“${labelName}” is flagged`;
  return `an agent ${deed(pair && "its partner")}`;
}

function howOften(flagged: number, total: number): string {
  if (flagged === total) return total === 1 ? "the one conversation" : `all ${count(total)} conversations`;
  if (total < FEWEST_FOR_PERCENT || flagged < FEWEST_FOR_MOSTLY || flagged / total < 0.01)
    return `${count(flagged)} of ${plural(total, "conversation")}`;
  return `${percent(flagged / total)} of conversations`;
}

/** "Mostly" is three in four of the first flags. */
function fromWhen(firsts: number[], flagged: number): string {
  if (firsts.length === flagged && firsts[0] === firsts.at(-1)) return `, first at turn ${firsts[0]}`;
  if (firsts.length < FEWEST_FOR_MOSTLY) return "";
  const quarter = Math.floor(firsts.length / 4);
  const [early = 1, late = 1] = [firsts[quarter], firsts.at(-1 - quarter)];
  if (early === late) return `, usually first at turn ${early}`;
  return early > 3 ? `, mostly after turn ${early - 1}` : `, usually by turn ${late}`;
}
