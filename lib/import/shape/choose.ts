import type { Adjustment } from "../adjustment";
import type { Fields } from "../mapping";
import type { JsonObject } from "../records/json";
import { alternation, countsWithin, determines, type Groups, groupBy, takesTurns } from "./behaviour";
import { type Column, filled, isProse, share } from "./columns";
import { findGrouping } from "./conversation-field";
import { HINTS } from "./hints";
import { isUnique, type Sample, toSample } from "./sample";
import { betterSpeaker, rankSpeakers, suggestsSpeaker } from "./speaker-field";
import { type Exchange, findExchange, findSpeech, holdsNoSpeech } from "./text-field";

/** Two fields whose scores are closer than this could each be the speaker. */
const CLOSE = 0.15;
const STEADY_ALTERNATION = 0.75;

export interface Choice {
  /** Every field that is read. */
  fields: Fields;
  /** Those that differ from what the names alone would give. */
  overrides: Fields;
  /** In a row with a question and its answer, the field that names who answers, and the one with the system prompt. */
  answerer?: string;
  prompt?: string;
  /** Fields such as `buyer` and `seller` lend their names to the two speakers. */
  sides?: [string, string];
  doubts: Adjustment[];
}

/** Chooses the fields of some rows, apart from those in `given`. Gives nothing if the rows are not messages. */
export function chooseFields(rows: JsonObject[], given: Fields, mayGroup: boolean): Choice | undefined {
  if (rows.length === 0) return undefined;
  const sample = toSample(rows, given, mayGroup);
  const text = chooseText(sample);
  const others = sample.columns.filter(({ path }) => path !== text?.path && path !== given.order);
  const { speaker, rival } = chooseSpeaker(sample, others);
  const exchange = chooseExchange(sample, speaker);
  if (exchange) return exchangeChoice(sample, exchange, speaker);
  if (!text || !speaker) return undefined;
  // A name beside some prose, as in a file of settings, is not yet a conversation.
  if (text !== sample.named.text && !given.text && !given.speaker && speaker.distinct < 2) return undefined;

  const { conversation, doubts } = chooseConversation(sample, others, speaker);
  if (rival) doubts.push({ kind: "doubt", about: "speaker", field: rival.path });
  else if (isBlindGuess(sample, speaker, text)) doubts.push({ kind: "doubt", about: "speaker", field: speaker.path });
  return { ...describe(sample, { conversation, speaker, text }), doubts };
}

/** Any list of descriptions has a field of few values. With no name to go by, only steady turn-taking makes it a talk. */
function isBlindGuess({ given, named, groups }: Sample, speaker: Column, text: Column): boolean {
  const isKnown = speaker === given.speaker || speaker === named.speaker || suggestsSpeaker(speaker);
  if (isKnown || text === given.text) return false;
  return alternation(speaker, groups) < STEADY_ALTERNATION;
}

function chooseText({ columns, given, named }: Sample): Column | undefined {
  if (given.text) return given.text;
  if (named.text && !holdsNoSpeech(named.text) && filled(named.text) > 0.1) return named.text;
  return findSpeech(columns.filter(({ path }) => path !== named.speaker?.path)) ?? named.text;
}

function chooseSpeaker(sample: Sample, columns: Column[]): { speaker?: Column; rival?: Column } {
  const { given, named, groups } = sample;
  if (given.speaker) return { speaker: given.speaker };
  const conversation = given.conversation ?? named.conversation;
  const candidates = columns.filter(({ path }) => path !== conversation?.path);
  if (named.speaker) return { speaker: betterSpeaker(named.speaker, candidates, groups) ?? named.speaker };

  const [best, ...rest] = rankSpeakers(candidates, (speaker) => {
    const grouping = sample.mayGroup && !conversation ? findGrouping(columns, speaker) : undefined;
    return grouping ? groupBy(grouping.column.values) : groups;
  });
  if (!best) return {};
  const differs = (column: Column) => !determines(column, best.column) || !determines(best.column, column);
  const rival = rest.find(({ column, score }) => best.score - score < CLOSE && differs(column));
  return { speaker: best.column, rival: rival?.column };
}

function chooseConversation(sample: Sample, columns: Column[], speaker: Column | undefined) {
  const { given, named, mayGroup } = sample;
  const doubts: Adjustment[] = [];
  const kept = { conversation: given.conversation ?? named.conversation, doubts };
  // One question and its answer can be a whole conversation, but one message hardly can.
  const isPerMessage = speaker && named.conversation && isUnique(named.conversation);
  const isIdle = !named.conversation || isPerMessage || named.conversation.distinct === 1;
  if (given.conversation || !mayGroup || !isIdle) return kept;

  const grouping = findGrouping(columns, speaker);
  if (!grouping) return kept;
  // One id on every row may be right. It yields only where the turns are counted afresh under another.
  const restarts = () => columns.some((column) => countsWithin(column, groupBy(grouping.column.values)));
  if (named.conversation?.distinct === 1 && !restarts()) return kept;
  if (grouping.isSure) return { conversation: grouping.column, doubts };
  doubts.push({ kind: "doubt", about: "conversation", field: grouping.column.path });
  return kept;
}

function chooseExchange({ columns, given, named, groups }: Sample, speaker: Column | undefined) {
  if (given.text && given.speaker && !given.answer) return undefined;
  const exchange = findExchange(columns, given);
  if (!exchange || given.answer) return exchange;
  const { question, answer, isHinted } = exchange;
  if (!speaker || speaker.path === question.path || speaker.path === answer.path) return exchange;
  if (!isHinted) return named.speaker && !named.text && speaker.distinct === 1 ? exchange : undefined;
  if (HINTS.asker.test(speaker.name)) return exchange;

  // Where agents take turns, a row's prompt is what its agent was sent, and only the response was said.
  const isNew = question.distinct > answer.distinct * 0.75;
  const isAsked = /question|query|message/.test(question.name) && /answer|reply/.test(answer.name) && isNew;
  const hasAgents = takesTurns(speaker, groups) || (speaker === named.speaker && !isSteady(speaker, groups));
  const isGuess = speaker !== named.speaker && !HINTS.speaker.test(speaker.name);
  return isAsked || isGuess || !hasAgents ? exchange : undefined;
}

function isSteady({ values }: Column, groups: Groups): boolean {
  return groups.every((group) => group.every((place) => values[place] === values[group[0] ?? 0]));
}

function exchangeChoice(sample: Sample, exchange: Exchange, speaker: Column | undefined): Choice {
  const { question, answer, isHinted, isDoubtful } = exchange;
  const others = sample.columns.filter(({ path }) => path !== question.path && path !== answer.path);
  const names = others.filter((column) => filled(column) > 0.5 && share(column, isProse) < 0.5);
  const hinted = (hint: RegExp) => names.find(({ name }) => hint.test(name));
  const answerer = hinted(HINTS.answerer) ?? hinted(/^(to|recipient|receiver)(_name)?$/);
  const isNamed = speaker === sample.named.speaker && speaker?.name !== "role";
  const sender = isNamed ? names.find(({ path }) => path === speaker?.path && path !== answerer?.path) : undefined;
  const asker = sample.given.speaker ?? sender ?? hinted(HINTS.asker);
  const { conversation, doubts } = chooseConversation(sample, others, undefined);
  const { fields, overrides } = describe(sample, { conversation, speaker: asker, text: question, answer });
  const prompt = others.find(({ name }) => HINTS.systemPrompt.test(name))?.path;
  if (isDoubtful && !conversation) doubts.push({ kind: "doubt", about: "answer", field: answer.path });
  const sides: Choice["sides"] = isHinted ? undefined : [question.path, answer.path];
  return { fields, overrides, answerer: answerer?.path, prompt, sides, doubts };
}

function describe({ named }: Sample, chosen: Sample["given"]): Pick<Choice, "fields" | "overrides"> {
  const fields: Fields = {};
  const overrides: Fields = {};
  for (const [key, column] of Object.entries(chosen) as [keyof Fields, Column | undefined][]) {
    if (column) fields[key] = column.path;
    if (column && column !== named[key]) overrides[key] = column.path;
  }
  return { fields, overrides };
}
