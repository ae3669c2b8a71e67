import { group, least, range } from "d3-array";
import type { Candidate, Setting } from "./label-evidence";
import { holdsValue, isSetApart, LABEL_POINTS, labelPointsBeside, mostly } from "./label-evidence";
import type { Mark } from "./marks";
import { isLabelName, isNeverAName, isPersonal, isPromptName, isRoleName } from "./words";

/** Of the marks in one style, those that start a turn. The rest are headers, titles and labels within a message. */
export function turnStarts(all: Mark[], setting: Omit<Setting, "marks">): Mark[] {
  const marks = withoutHeader(all).filter(({ name }) => !isNeverAName(name));
  const candidates = candidatesOf(marks);
  const first = firstSpeaker(candidates);
  if (!first) return [];
  const others = candidates.filter((candidate) => candidate !== first);
  const pointsBesideFirst = labelPointsBeside([first], { ...setting, marks });
  const second = least(others.filter(couldLead), pointsBesideFirst);
  if (!second || !couldLead(first)) return [];

  const points = labelPointsBeside([first, second], { ...setting, marks });
  const speakers = [first, second, ...others.filter((other) => points(other) < LABEL_POINTS)];
  const keys = new Set(speakers.map(({ key }) => key));
  return marks.filter(({ key }) => keys.has(key));
}

/** Labels make no talk, unless they are such as "Question" and "Answer". */
function couldLead({ name }: Candidate): boolean {
  return !isLabelName(name) || isPromptName(name);
}

function candidatesOf(marks: Mark[]): Candidate[] {
  const placesByKey = group(range(marks.length), (place) => marks[place]?.key ?? "");
  return [...placesByKey].map(([key, places]) => {
    const own = places.flatMap((place) => marks[place] ?? []);
    return { key, name: own[0]?.name.replace(/ \(.*/, "") ?? "", marks: own, places };
  });
}

/** A label lies inside a turn, so the first name that comes back is a speaker's. */
function firstSpeaker(candidates: Candidate[]): Candidate | undefined {
  const named = candidates.filter(({ name }) => !isLabelName(name));
  const isCounter = ({ marks }: Candidate) => marks.every(({ opening }) => /^[\d\s:./-]+$/.test(opening));
  const comesBack = (candidate: Candidate) => candidate.marks.length > 1 && !isCounter(candidate);
  return (
    named.find((candidate) => comesBack(candidate) || (isRoleName(candidate.name) && candidate.key !== "system")) ??
    candidates.find((candidate) => comesBack(candidate) && isPromptName(candidate.name)) ??
    named[0] ??
    candidates[0]
  );
}

/** Drops a block of fields above the talk. They may bear a speaker's name, as "Agent: gpt-4o" does. */
function withoutHeader(marks: Mark[]): Mark[] {
  const end = marks.findIndex((mark, place) => place > 0 && isSetApart(mark));
  if (end < 2 || marks.length - end < 2) return marks;
  const block = marks.slice(0, end);
  const isLabel = ({ name }: Mark) => isLabelName(name) || isNeverAName(name);
  const isField = (mark: Mark) => isLabel(mark) || (holdsValue(mark) && !isPersonal(mark.opening));
  const isUnlikeTalk = block.some(isLabel) || !mostly(marks.slice(end), holdsValue);
  const hasRepeats = new Set(block.map(({ key }) => key)).size < block.length;
  const asks = block.some(({ name }) => isPromptName(name));
  return block.every(isField) && isUnlikeTalk && !hasRepeats && !asks ? marks.slice(end) : marks;
}
