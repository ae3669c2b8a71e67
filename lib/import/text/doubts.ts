import { group, pairs } from "d3-array";
import type { Adjustment } from "../adjustment";
import { comesBack } from "../turn-taking";
import { holdsValue, mostly, stemOf } from "./label-evidence";
import type { Mark } from "./marks";
import { isPersonal, isPromptName, isRoleName } from "./words";

const FORM_REPEATS = 3;
const FIELD_LINE = /^[\p{L}_ ]{1,30}: /u;
const DATA = /^(?:\{|\[[{"'])/;

export const hasRole = ({ name }: Mark) => isRoleName(name) || isPromptName(name);
export const rolesIn = (marks: Mark[]) => new Set(marks.filter(hasRole).map(({ key }) => key)).size;
export const takesTurns = (marks: Mark[]) => comesBack(marks.map(({ key }) => key));

const namesIn = (marks: Mark[]) => [...new Set(marks.map(({ name }) => name))];
const addresses = ({ opening }: Mark) => isPersonal(opening);

/** A doubt, if the chosen names may not be the speakers. `others` are the readings in other styles. */
export function doubtsAbout(chosen: Mark[], others: Mark[][]): Adjustment[] {
  if (chosen.length === 0 || rolesIn(chosen) > 1) return [];
  const rival = others.find((other) => isRival(other, chosen));
  if (!rival && !isForm(chosen)) return [];
  return [{ kind: "doubt", about: "speakers", names: namesIn(chosen), rivals: namesIn(rival ?? []) }];
}

/** Labels within replies take turns too, so a rival must also be more like a talk in some way. */
function isRival(other: Mark[], chosen: Mark[]): boolean {
  const keys = new Set(chosen.map(({ key }) => key));
  if (!takesTurns(other) || mostly(other, holdsValue) || mostly(other, ({ key }) => keys.has(key))) return false;
  return rolesIn(other) > 1 || (mostly(other, addresses) && !mostly(chosen, addresses));
}

/** Whether the names always come in one order, and one of them only ever fills in a field. */
function isForm(marks: Mark[]): boolean {
  const regulars = [...group(marks, ({ key }) => key).values()].filter((own) => own.length >= FORM_REPEATS);
  // Numbered players may answer in turn with one word each.
  if (new Set(regulars.map(([first]) => stemOf(first?.name ?? ""))).size < 2) return false;
  const recurring = new Set(regulars.flat());
  const steps = pairs(marks.filter((mark) => recurring.has(mark))).map(([one, next]) => `${one.key}\n${next.key}`);
  if (new Set(steps).size > regulars.length) return false;

  const turnLines = new Set(marks.map(({ line }) => line));
  const isUnderField = ({ above, line }: Mark) => FIELD_LINE.test(above) && !turnLines.has(line - 1);
  return regulars.some((own) => {
    if (own.every(({ opening }) => DATA.test(opening))) return true;
    const repeats = new Set(own.map(({ opening }) => opening)).size <= own.length / 2;
    return own.every((mark) => holdsValue(mark) && !addresses(mark)) && (repeats || own.every(isUnderField));
  });
}
