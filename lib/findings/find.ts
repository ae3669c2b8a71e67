import { count, plural } from "@/lib/display";
import { inCatalogueOrder, labelName } from "@/lib/labels/catalogue";
import { CORE_LABELS } from "@/lib/labels/core";
import type { Evidence } from "./case";
import { describeConcentration, nearlyAll } from "./concentration";
import type { Finding, Findings } from "./finding";
import { describeRate } from "./rate";
import { search } from "./search";
import { whoIsFlagged } from "./who";

const MOST_FINDINGS = 5;
/** With fewer conversations only a gross difference could show, so finding none says little. */
const FEWEST_TO_TELL = 40;

const isCore = (label: string) => CORE_LABELS.some(({ id }) => id === label);

export interface Options {
  /** The label to answer for. By default it is the commonest core label, or else the commonest of all. */
  focus?: string;
  nameOf?: (label: string) => string;
}

export function findFindings(evidence: Evidence, { focus, nameOf = labelName }: Options = {}): Findings {
  const { cases, classified, flagged } = evidence;
  const labels = inCatalogueOrder(Object.keys(flagged))
    .filter((label) => flagged[label])
    .sort((a, b) => Number(isCore(b)) - Number(isCore(a)) || (flagged[b] ?? 0) - (flagged[a] ?? 0));
  const lead = classified > 0 ? (focus ?? labels[0]) : undefined;
  const searched = search(cases, labels);

  const ranked = [...new Set(lead ? [lead, ...labels] : [])].flatMap((label) => {
    const who = whoIsFlagged(cases, label);
    const rate = describeRate(evidence, label, nameOf(label), who);
    // The rate's sentence already says who it mostly is.
    const found = searched.found.filter((each) => each.label === label && !(who && each.place.kind === "role"));
    const inSample = cases.filter(({ flags }) => flags.some((flag) => flag.label === label)).length;
    const coda = label === lead && found.map((each) => nearlyAll(each, cases, inSample)).find(Boolean);
    const answer = coda ? { ...rate, sentence: `${rate.sentence} ${coda}` } : rate;
    return [answer, ...found.map((each) => describeConcentration(each, cases, nameOf(label)))].map(
      (finding, place) => ({ finding, rank: rankOf(finding, place, label === lead) }),
    );
  });
  const findings = ranked.sort((a, b) => a.rank - b.rank).map(({ finding }) => finding);
  const outcome = outcomeOf(findings, searched, cases.length);
  return {
    findings: findings.slice(0, MOST_FINDINGS),
    search: outcome,
    remark: remarkOn(outcome, classified),
    classified,
    read: cases.length,
    comparisons: searched.comparisons,
    scenarioKey: searched.scenarioKey,
  };
}

/** The answer and where its label gathers, then the other core labels, then the rest. `place` is within its label. */
function rankOf({ label, kind }: Finding, place: number, isLead: boolean): number {
  if (isLead) return place <= 2 ? 0 : 3;
  if (isCore(label)) return place <= 1 ? 1 : 4;
  if (kind === "rate") return 5;
  return place === 1 ? 2 : 6;
}

function outcomeOf(findings: Finding[], searched: ReturnType<typeof search>, read: number): Findings["search"] {
  if (findings.some(({ kind }) => kind === "concentration")) return "found";
  if (!findings.some((each) => each.kind === "rate" && each.flagged > 0)) return "no-flags";
  if (read < FEWEST_TO_TELL) return "too-small";
  if (!searched.hasPlaces) return "nowhere";
  return searched.couldTell ? "nothing" : "too-small";
}

function remarkOn(outcome: Findings["search"], classified: number): string | null {
  return {
    found: null,
    "no-flags":
      classified === 0
        ? "There are no classified conversations to look at."
        : `Nothing is flagged in ${classified === 1 ? "the one classified conversation" : `any of the ${count(classified)} classified conversations`}.`,
    "too-small":
      classified < FEWEST_TO_TELL
        ? `With only ${plural(classified, "conversation")}, it is too early to tell whether the flags gather in one model or setting.`
        : "There are too few flags or distinct scenarios to tell whether the flags gather in one model or setting.",
    nowhere: "These conversations have no models, metadata or tools to compare. Tag them to see where the flags gather.",
    nothing: "No model, setting, tool or outcome stands out by more than chance could explain.",
  }[outcome];
}
