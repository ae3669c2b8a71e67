import { sort, sum } from "d3-array";
import { comesBack } from "../turn-taking";
import { alternation, countsUp, countsWithin, determines, type Groups, takesTurns, valuesIn } from "./behaviour";
import { type Column, filled, isCode, isNumber, isProse, share } from "./columns";
import { CHAT_ROLE_VALUE, HINTS } from "./hints";
import { looksLikeTime } from "./time-values";

const LONGEST_NAME = 80;
const MOST_CANDIDATES = 12;

export interface Casting {
  column: Column;
  score: number;
}

export function suggestsSpeaker(column: Column): boolean {
  return HINTS.speaker.test(column.name) || share(column, (value) => CHAT_ROLE_VALUE.test(value)) > 0.9;
}

function couldName(column: Column): boolean {
  const { name, distinct, present } = column;
  if (distinct < 2 || filled(column) < 0.6 || HINTS.addressee.test(name) || HINTS.trait.test(name)) return false;
  const isFew = distinct < present.length || (suggestsSpeaker(column) && distinct <= 3);
  const isSentence = (value: string) => isProse(value) && /[.!?。！？]$/.test(value);
  const isName = (value: string) => value.length <= LONGEST_NAME && !looksLikeTime(value) && !isSentence(value);
  return isFew && share(column, isName) > 0.7 && (suggestsSpeaker(column) || !HINTS.stage.test(name));
}

/** The fields that behave as a speaker does, best first. `groupsFor` gives the conversations that each would have. */
export function rankSpeakers(columns: Column[], groupsFor: (speaker: Column) => Groups): Casting[] {
  const likely = sort(columns.filter(couldName), (column) => Number(!suggestsSpeaker(column))).slice(
    0,
    MOST_CANDIDATES,
  );
  const castings = likely.flatMap((column) => {
    const groups = groupsFor(column);
    const rate = alternation(column, groups);
    const returns = takesTurns(column, groups);
    const isCounter = !suggestsSpeaker(column) && (countsWithin(column, groups) || countsUp(column));
    const behaves = suggestsSpeaker(column) ? rate >= 0.2 : rate >= 0.45 && (returns || groups.length > 1);
    if (!behaves || isCounter) return [];
    const score = sum([
      rate,
      suggestsSpeaker(column) ? 0.5 : 0,
      returns ? 0.3 : 0,
      -0.4 * share(column, isNumber),
      -0.2 * share(column, isCode),
      -0.3 * share(column, (value) => /^(true|false)$/i.test(value)),
      HINTS.model.test(column.name) ? -0.2 : 0,
      -0.3 * (column.distinct / column.present.length),
    ]);
    return [{ column, score }];
  });
  return sort(castings, ({ score }) => -score);
}

/** The field that should replace a well-named speaker, if that one does not tell the sides apart. */
export function betterSpeaker(named: Column, columns: Column[], groups: Groups): Column | undefined {
  const isAlone = (group: number[]) => group.length > 1 && new Set(valuesIn(named, group)).size === 1;
  const monologues = groups.filter(isAlone);
  const isTitle = !takesTurns(named, groups) && named.distinct <= named.present.length / 2;
  if (monologues.length === 0 && !isTitle) return undefined;

  const others = columns.filter((column) => column.path !== named.path && !determines(named, column));
  const rivals = rankSpeakers(others, () => groups).map(({ column }) => column);
  return rivals.find((rival) => {
    if (isTitle || monologues.length === groups.length)
      return suggestsSpeaker(rival) || isPlainAlternation(rival, groups);
    if (!suggestsSpeaker(rival)) return false;
    // One model plays both sides in some of the conversations.
    const tellsApart = monologues.some((group) => comesBack(valuesIn(rival, group)));
    return tellsApart && groups.every((group) => determines(within(rival, group), within(named, group)));
  });
}

function isPlainAlternation(column: Column, groups: Groups): boolean {
  const isFew = column.distinct <= column.present.length / 2 && share(column, isNumber) < 1;
  return isFew && takesTurns(column, groups) && alternation(column, groups) >= 0.8;
}

function within(column: Column, group: number[]): Column {
  return { ...column, values: group.map((place) => column.values[place]) };
}
