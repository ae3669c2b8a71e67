import { greatest, mean, sum } from "d3-array";
import { comesBack } from "../turn-taking";
import {
  alternation,
  countsWithin,
  type Groups,
  groupBy,
  liesInRuns,
  oneGroup,
  startsAfresh,
  valuesIn,
} from "./behaviour";
import { type Column, filled, isCode, isNumber, share } from "./columns";
import { HINTS } from "./hints";
import { looksLikeTime } from "./time-values";

/** With less evidence than this, a field may as well be a round or a topic under a name that gives no hint. */
const ENOUGH = 2;

export interface Grouping {
  column: Column;
  evidence: number;
  isSure: boolean;
}

/** The field that best tells conversations apart. Rows that hold a question and its answer have no `speaker`. */
export function findGrouping(columns: Column[], speaker: Column | undefined): Grouping | undefined {
  const counters = columns.filter((column) => column !== speaker && share(column, isNumber) === 1);
  const candidates = columns
    .filter((column) => column.path !== speaker?.path && couldGroup(column))
    .flatMap((column) => {
      const evidence = weigh(column, speaker, counters);
      return evidence > 0 ? [{ column, evidence, isSure: evidence >= ENOUGH }] : [];
    });
  // Of two that do as well, the coarser is a setting that several conversations share.
  return greatest(candidates, (a, b) => a.evidence - b.evidence || a.column.distinct - b.column.distinct);
}

function couldGroup(column: Column): boolean {
  const { name, distinct, present } = column;
  if (distinct < 2 || distinct > present.length * 0.75 || filled(column) < 0.95) return false;
  const isRuledOut = [HINTS.stage, HINTS.side, HINTS.trait, HINTS.model, HINTS.addressee].some((hint) =>
    hint.test(name),
  );
  const isMeasure = (value: string) => looksLikeTime(value) || /^(-?\d+[.,]\d+|true|false)$/i.test(value);
  const isStage = (value: string) => /^(round|turn|step|phase|stage|day|part|topic)[\s_-]*\d+$/i.test(value);
  return !isRuledOut && share(column, (value) => isMeasure(value) || isStage(value)) < 0.5;
}

function weigh(column: Column, speaker: Column | undefined, counters: Column[]): number {
  const groups = groupBy(column.values);
  if (speaker && !holdsTalks(groups, speaker)) return 0;
  const restarts = counters.some((counter) => {
    if (counter === column) return false;
    return countsWithin(counter, groups) || (/^(round|turn)/.test(counter.name) && startsAfresh(counter, groups));
  });
  const isHinted = HINTS.conversation.test(column.name) || /^name$|(^|_)user(_?name|_id)?$/.test(column.name);
  const looksLikeId = HINTS.id.test(column.name) || share(column, isCode) > 0.6;
  // A word that comes and goes, such as a public or a private channel, may well belong to one conversation.
  if (!liesInRuns(column) && !restarts && !looksLikeId) return isHinted ? ENOUGH / 2 : 0;

  // In a round each speaker has one turn. In a conversation they come back.
  const goesOn = (group: number[]) => (speaker ? comesBack(valuesIn(speaker, group)) : group.length > 1);
  const isLong = (mean(groups, (group) => Number(goesOn(group))) ?? 0) >= 0.5;
  const isNumbered = share(column, isNumber) === 1;
  return sum([
    isHinted ? 2 : 0,
    looksLikeId ? 1 : 0,
    isLong ? 1 : 0,
    isLong && isNumbered && !looksLikeId ? 1 : 0,
    isLong && restarts ? 2 : 0,
    speaker && haveOwnCasts(groups, speaker) ? 1 : 0,
  ]);
}

/** Most rows lie in a group with several speakers, who take turns at least as well as in the file as a whole. */
function holdsTalks(groups: Groups, speaker: Column): boolean {
  const rows = speaker.values.length;
  const inTalks = sum(groups, (group) => (new Set(valuesIn(speaker, group)).size > 1 ? group.length : 0));
  return inTalks >= rows * 0.7 && alternation(speaker, groups) >= alternation(speaker, oneGroup(rows)) - 0.1;
}

/** Whether most speakers are in one group only. */
function haveOwnCasts(groups: Groups, speaker: Column): boolean {
  const seats = sum(groups, (group) => new Set(valuesIn(speaker, group)).size);
  return speaker.distinct > groups.length && seats - speaker.distinct < groups.length;
}
