import { sum } from "d3-array";
import type { Mark } from "./marks";
import { isLabelName, isPersonal, isRoleName, isValue } from "./words";

/** A name, with every mark that bears it. `places` index the text's marks. */
export interface Candidate {
  key: string;
  /** Without a note in brackets. */
  name: string;
  marks: Mark[];
  places: number[];
}

/** With this many points, a name labels a part of a message, and is no speaker. */
export const LABEL_POINTS = 2;

const RULED_OR_BLANK = /^[-=_*~ ]*$/;
const ABSTRACT_NOUN = /(?:tion|sion|ment|ness|ity|ing|sis|ance|ence)s?$/i;
/** Such as "gpt-4o" or "sql_writer". */
const HANDLE = /^\S*[\d_]\S*$/;
const PERSON_NOUN = /\w{3}(?:er|or|ist|ant|ian)$/i;

export const mostly = <Item>(items: Item[], test: (item: Item) => boolean) =>
  items.filter(test).length > items.length / 2;
export const isSetApart = (mark: Mark) => RULED_OR_BLANK.test(mark.above);
export const holdsValue = (mark: Mark) => isValue(mark.opening);
/** A few words in a paragraph of their own, which may be a turn that merely lacks its full stop. */
const isOwnRemark = (mark: Mark) => isSetApart(mark) && /^\p{Lu}\p{Ll}*(?: \S+){3}/u.test(mark.opening);

/** The same for "Player 1" and "Player 2", and for codes such as "B1" and "S2". */
export const stemOf = (name: string) => name.toLowerCase().replace(/^\p{L}\d+$|[ _#-]*\d+$|[ _-]\p{L}$/u, "");

function caseOf(name: string): string {
  if (name === name.toLowerCase()) return "lower";
  return name.length > 2 && name === name.toUpperCase() ? "upper" : "mixed";
}

export interface Setting {
  marks: Mark[];
  /** Whether the text also uses this word in lower case, as it would not use a person's name. */
  isCommonWord: (word: string) => boolean;
  isTitles: boolean;
}

/** Gives a function that weighs how unlike the turns of some sure speakers a name's marks are. */
export function labelPointsBeside(leads: Candidate[], { marks, isCommonWord, isTitles }: Setting) {
  const leadKeys = new Set(leads.map(({ key }) => key));
  const leadMarks = marks.filter(({ key }) => leadKeys.has(key));
  const dress = leadMarks[0]?.dress ?? "";
  const isUniform = leadMarks.filter((mark) => mark.dress === dress).length >= leadMarks.length * 0.8;
  const leadsSpeak = !mostly(leadMarks, holdsValue);
  const leadsStandApart = leadMarks.length > 1 && leadMarks.slice(1).every(isSetApart);
  const leadBefore = nearestLeads(marks, leadKeys);
  const leadAfter = nearestLeads(marks.toReversed(), leadKeys).reverse();

  return ({ key, name, marks: own, places }: Candidate): number => {
    const isOnce = own.length === 1;
    const isThing = ABSTRACT_NOUN.test(name) || (name !== key && !PERSON_NOUN.test(name) && isCommonWord(key));
    const isOther = (mark?: Mark) => mark !== undefined && mark.key !== key && !leadKeys.has(mark.key);
    const isListed = (place: number) => isOther(marks[place - 1]) || isOther(marks[place + 1]);
    const isAnswered = (place: number) => leadBefore[place] !== undefined && leadBefore[place] === leadAfter[place];
    const calls = (mark?: Mark) => [`, ${name}`, `${name},`, `@${name}`].some((call) => mark?.opening.includes(call));
    const evidence: [holds: boolean, points: number][] = [
      [isLabelName(name), 4],
      [isUniform && own.every((mark) => mark.dress !== dress), 4],
      [leadsSpeak && mostly(own, holdsValue) && !(leadsStandApart && own.every(isOwnRemark)), 2],
      [leadsStandApart && !mostly(own, isSetApart), 2],
      [mostly(own, (mark) => mark.above.endsWith(":")), 2],
      [own.every((mark) => mark.isAnnounced), 2],
      [(isOnce || name.split(" ").length > 4) && / \p{Ll}/u.test(name), 3],
      [isOnce, isTitles ? 1 + name.split(" ").length : 1],
      [isThing, 1],
      [mostly(places, isListed), 1],
      [leads.every((lead) => caseOf(lead.name) !== caseOf(name)), 1],
      [isRoleName(name) || leads.some((lead) => stemOf(lead.name) === stemOf(name)), -3],
      [[name, ...leads.map((lead) => lead.name)].every((each) => HANDLE.test(each)), -2],
      [PERSON_NOUN.test(name) && !isRoleName(name), -1],
      [dress.startsWith("stamp") && own.some((mark) => mark.dress === dress), -4],
      [own.some((mark) => mark.to !== undefined), -2],
      [leads.length > 1 && mostly(places, isAnswered), -1],
      [name.length > 1 && places.some((place) => calls(marks[place - 1]) || calls(marks[place + 1])), -1],
      [mostly(own, (mark) => isPersonal(mark.opening)), isThing ? -1 : -2],
    ];
    return sum(evidence, ([holds, points]) => (holds ? points : 0));
  };
}

/** For each mark, the lead who spoke last. */
function nearestLeads(marks: Mark[], leadKeys: Set<string>): (string | undefined)[] {
  let last: string | undefined;
  return marks.map(({ key }) => {
    if (leadKeys.has(key)) last = key;
    return last;
  });
}
