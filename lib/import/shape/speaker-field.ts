import { sort, sum } from "d3-array";
import { alternation, comesBack, countsWithin, determines, type Groups, takesTurns, valuesIn } from "./behaviour";
import { type Column, filled, isCode, isNumber, isProse, share } from "./columns";
import { CHAT_ROLE_VALUE, HINTS } from "./hints";
import { looksLikeTime } from "./times";

const LONGEST_NAME = 80;
const MOST_CANDIDATES = 12;

export interface Casting {
  column: Column;
  score: number;
}

function isHinted(column: Column): boolean {
  return HINTS.speaker.test(column.name) || share(column, (value) => CHAT_ROLE_VALUE.test(value)) > 0.9;
}

function couldName(column: Column): boolean {
  const { name, distinct, present } = column;
  if (distinct < 2 || filled(column) < 0.6 || HINTS.addressee.test(name) || HINTS.trait.test(name)) return false;
  const isFew = distinct < present.length || (isHinted(column) && distinct <= 3);
  const isSentence = (value: string) => isProse(value) && /[.!?。！？]$/.test(value);
  const isName = (value: string) => value.length <= LONGEST_NAME && !looksLikeTime(value) && !isSentence(value);
  return isFew && share(column, isName) > 0.7 && (isHinted(column) || !HINTS.stage.test(name));
}

/** The fields that behave as a speaker does, best first. `groupsFor` gives the conversations that each would have. */
export function rankSpeakers(columns: Column[], groupsFor: (speaker: Column) => Groups): Casting[] {
  const likely = sort(columns.filter(couldName), (column) => Number(!isHinted(column))).slice(0, MOST_CANDIDATES);
  const castings = likely.flatMap((column) => {
    const groups = groupsFor(column);
    const rate = alternation(column, groups);
    const comesBack = takesTurns(column, groups);
    const isCounter = countsWithin(column, groups) && !isHinted(column);
    const behaves = isHinted(column) ? rate >= 0.2 : rate >= 0.45 && (comesBack || groups.length > 1);
    if (!behaves || isCounter) return [];
    const score = sum([
      rate,
      isHinted(column) ? 0.5 : 0,
      comesBack ? 0.3 : 0,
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
  const neverReturns = !takesTurns(named, groups);
  if (monologues.length === 0 && !neverReturns) return undefined;

  const others = columns.filter(({ path }) => path !== named.path);
  const rivals = rankSpeakers(others, () => groups).map(({ column }) => column);
  const isIdle = monologues.length === groups.length || (neverReturns && named.distinct <= named.present.length / 2);
  return rivals.find((rival) => {
    const returns = takesTurns(rival, groups);
    if (isIdle) return isHinted(rival) || (returns && isPlainAlternation(rival, groups));
    if (!isHinted(rival)) return false;
    if (neverReturns && returns) return true;
    // One model plays both sides in some of the conversations.
    const tellsApart = monologues.some((group) => comesBack(valuesIn(rival, group)));
    return tellsApart && groups.every((group) => determines(within(rival, group), within(named, group)));
  });
}

function isPlainAlternation(column: Column, groups: Groups): boolean {
  return alternation(column, groups) >= 0.8 && column.distinct <= column.present.length / 2;
}

function within(column: Column, group: number[]): Column {
  return { ...column, values: group.map((place) => column.values[place]) };
}
