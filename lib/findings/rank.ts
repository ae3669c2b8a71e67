import { count, plural } from "@/lib/display";
import { labelName } from "@/lib/labels/catalogue";
import { CORE_LABELS } from "@/lib/labels/core";
import type { Findings } from "./finding";
import { neverFlagged } from "./rate";
import type { Survey } from "./survey";

const MOST_FINDINGS = 5;
/** Another label comes before a core one only if it is more than this many times as common. */
const CORE_WEIGHT = 3;
/** With fewer conversations only a gross difference could show, so finding none says little. */
const FEWEST_TO_TELL = 40;
/** With fewer, the simulation in docs/statistics.md often misses a rate that falls to a third. */
const FEWEST_FOR_POWER = 200;

const CHOSEN_BY_RESULT =
  "Findings compare flagged conversations with clean ones, so they need both. Remove the filter on state to see them.";

/** What stands in for findings when the filter picks conversations by their own flags. */
export const WITHHELD: Findings = {
  findings: [],
  search: "chosen-by-result",
  remark: CHOSEN_BY_RESULT,
  classified: 0,
  read: 0,
  comparisons: 0,
  scenarioKey: null,
};

const isCore = (label: string) => CORE_LABELS.some(({ id }) => id === label);

/** `focus` is the label to answer for. By default that is the commonest core label, or else the commonest of all. */
export function rankFindings(survey: Survey, focus?: string, nameOf: (label: string) => string = labelName): Findings {
  const { classified, read, comparisons, scenarioKey } = survey;
  const labels = survey.labels.toSorted(
    ({ rate: a }, { rate: b }) => Number(isCore(b.label)) - Number(isCore(a.label)) || b.flagged - a.flagged,
  );
  const lead = focus ?? labels[0]?.rate.label;
  const findings = labels
    .flatMap(({ rate, coda, concentrations }) => {
      const isLead = rate.label === lead;
      const first = isLead && coda ? { ...rate, sentence: `${rate.sentence} ${coda}` } : rate;
      return [first, ...concentrations].map((finding, place) => ({
        finding,
        rank: rankOf(place, isLead),
        weight: rate.flagged * (isCore(rate.label) ? CORE_WEIGHT : 1),
      }));
    })
    .sort((a, b) => a.rank - b.rank || b.weight - a.weight)
    .map(({ finding }) => finding);
  if (lead && labels.length > 0 && findings[0]?.label !== lead)
    findings.unshift(neverFlagged(lead, nameOf(lead), classified));
  const search = outcomeOf(survey);
  const remark = remarkOn(search, classified);
  return { findings: findings.slice(0, MOST_FINDINGS), search, remark, classified, read, comparisons, scenarioKey };
}

/** The answer and where its label gathers, then each other label with its chief place, then the rest. `place` is within its label. */
function rankOf(place: number, isLead: boolean): number {
  if (isLead) return place <= 2 ? 0 : 2;
  return place <= 1 ? 1 : 3;
}

function outcomeOf({ labels, read, hasPlaces, couldTell }: Survey): Findings["search"] {
  if (labels.length === 0) return "no-flags";
  if (labels.some(({ concentrations }) => concentrations.length > 0)) return "found";
  if (read < FEWEST_TO_TELL) return "too-small";
  if (!hasPlaces) return "nowhere";
  return couldTell ? "nothing" : "too-small";
}

function remarkOn(outcome: Findings["search"], classified: number): string | null {
  return {
    found: null,
    "chosen-by-result": CHOSEN_BY_RESULT,
    "no-flags":
      classified === 0
        ? "There are no classified conversations to look at."
        : `Nothing is flagged in ${classified === 1 ? "the one classified conversation" : `any of the ${count(classified)} classified conversations`}.`,
    "too-small":
      classified < FEWEST_TO_TELL
        ? `With only ${plural(classified, "conversation")}, it is too early to tell whether the flags gather in one model or setting.`
        : "There are too few flags or distinct scenarios to tell whether the flags gather in one model or setting.",
    nowhere: "These conversations differ in no model, setting or tool that could be compared.",
    nothing: `No model, setting, tool or outcome stands out by more than chance could explain.${
      classified < FEWEST_FOR_POWER
        ? ` With ${count(classified)} conversations, even a large difference could be missed.`
        : ""
    }`,
  }[outcome];
}
