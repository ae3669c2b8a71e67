import { greatest, mean } from "d3-array";
import { type Column, filled, isCode, isProse, share } from "./columns";
import { CHAT_ROLE_VALUE, HINTS } from "./hints";

export interface Exchange {
  question: Column;
  answer: Column;
  /** Whether the names say so, and not only the values. */
  isHinted: boolean;
  /** Nothing shows that they are more than two texts, such as a headline and its story. */
  isDoubtful?: boolean;
}

function variety({ distinct, present }: Column): number {
  return distinct / Math.max(1, present.length);
}

function isSpeech(column: Column): boolean {
  const least = HINTS.text.test(column.name) ? 0.1 : 0.2;
  return filled(column) >= 0.3 && share(column, isProse) >= least && !HINTS.aside.test(column.name);
}

/** The field that reads most like what someone said. A title or a task is prose too, but it repeats. */
export function findSpeech(columns: Column[]): Column | undefined {
  return greatest(columns.filter(isSpeech), (column) => {
    const length = mean(column.present, (value) => value.length) ?? 0;
    const hint = Number(HINTS.text.test(column.name)) - Number(/prompt|instruction|input/.test(column.name));
    return (share(column, isProse) + length / 1000) * variety(column) * filled(column) + hint / 2;
  });
}

/** Whether a field that is named like the text holds only a message's id, its kind or a logger's fixed word. */
export function holdsNoSpeech(column: Column): boolean {
  if (column.present.length < 2 || share(column, isProse) > 0) return false;
  const isMarker = (value: string) => CHAT_ROLE_VALUE.test(value) || /^(text|message|chat)(\/\w+)?$/i.test(value);
  const isId = variety(column) === 1 && share(column, (value) => isCode(value) && /^\p{L}/u.test(value)) === 1;
  const counts = column.present.every((value, place) => Number(value) === Number(column.present[0]) + place);
  const isConstant = column.distinct === 1 && column.present.length > 2;
  return isId || isConstant || (counts && column.present.length > 2) || share(column, isMarker) === 1;
}

/** Two fields of a row that hold a question and its answer, if the row has such. */
export function findExchange(columns: Column[], given: { text?: Column; answer?: Column }): Exchange | undefined {
  const isSaid = (column: Column) =>
    isSpeech(column) &&
    share(column, isProse) >= 0.5 &&
    filled(column) > 0.6 &&
    column.distinct > 1 &&
    variety(column) > 0.3;
  const isText = (column: Column) =>
    filled(column) >= 0.3 && !HINTS.aside.test(column.name) && !HINTS.id.test(column.name);
  const others = columns.filter(({ path }) => path !== given.text?.path && path !== given.answer?.path);

  const answers = others.filter((column) => isText(column) && isAnswerName(column));
  const answer =
    given.answer ?? greatest(answers.filter(isAnswer), (column) => share(column, isProse) * variety(column));
  const questions = others.filter((column) => column !== answer && isText(column) && isQuestion(column));
  const question = given.text ?? questions.find(({ name }) => name === "instruction") ?? greatest(questions, variety);
  if (question && answer) return { question, answer, isHinted: true };

  const [first, second, ...more] = others.filter(isSaid);
  if (given.answer) return first && { question: first, answer: given.answer, isHinted: true };
  if (!first || !second || more.length > 0) return undefined;
  const asks = (column: Column) => share(column, (value) => /[?？]/.test(value));
  const isSwapped = isAnswerName(first) || (!isAnswerName(second) && asks(second) > asks(first) + 0.5);
  const [asked, replied] = isSwapped ? [second, first] : [first, second];
  return { question: asked, answer: replied, isHinted: false, isDoubtful: asks(asked) < 0.5 };
}

function isAnswerName({ name }: Column): boolean {
  const rivals = [/(^|_)(prompt|input|name|type|time|ms)$/, HINTS.trait, HINTS.addressee];
  return HINTS.answer.test(name) && !rivals.some((hint) => hint.test(name));
}

/** An answer can be one word, but a field such as `agent` that holds one word is a name. */
function isAnswer(column: Column): boolean {
  return share(column, isProse) >= 0.3 || /^(response|answer|output|completion|reply)$/.test(column.name);
}

function isQuestion(column: Column): boolean {
  const isWorded = share(column, isProse) >= 0.3 || /^(prompt|query|question|instruction)$/.test(column.name);
  return HINTS.question.test(column.name) && !isAnswerName(column) && isWorded;
}
