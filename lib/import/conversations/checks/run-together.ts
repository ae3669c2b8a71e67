import { pairs } from "d3-array";
import { count, plural } from "@/lib/display";
import { changes } from "../../turn-taking";
import { type Row, rowsOf } from "./rows";
import { type Doubt, quoted, type Reading, type Sample } from "./sample";

const LEAST_MESSAGES = 4;
const MOST_FIELDS = 50;
const COUNTER = /turn|seq|index|idx|step|order|round|position|^(n|i|no|num|pos)$|(msg|message|utterance|line).?(id|n)/i;
/** A part of one conversation, within which a counter may start again. */
const A_STAGE = /round|phase|stage|day|period|step|turn|section|scene|hand|iteration|exchange/i;
const NO_CONVERSATION = /time|date|_at$|^ts$|model|version|parent|reply|request|response|message|msg|prompt|span/i;
const ID_NAME = /(^|[\W_])(id|uuid|key|ref|no|num|number|code)$|[a-z](Id|ID|Ref|Key|No)$/;
const ID_VALUE = /^(?=.*\d)(?=.*[a-z])[\w.:/#-]{2,64}$/i;

/** Is one conversation many run together? */
export function runTogether(sample: Sample): Doubt | undefined {
  if (!sample.isGuess) return undefined;
  const rows = sample.isText ? undefined : rowsOf(sample);
  const long = sample.readings.filter(({ messages }) => messages.length >= LEAST_MESSAGES);
  const doubted = long.flatMap((reading) => {
    const sign = signIn(reading, rows?.get(reading) ?? []);
    return sign ? [{ sign, reading }] : [];
  });
  const [first] = doubted;
  if (!first || doubted.length < long.length / 2) return undefined;
  const message = `A conversation of ${plural(first.reading.messages.length, "message")} looks like several run together: ${first.sign}.`;
  if (!sample.isText) return { code: "run-together", message, mend: ["conversation"] };
  return { code: "run-together", message: `${message} Put a line such as "Conversation 2" before each.` };
}

function signIn(reading: Reading, rows: Row[]): string | undefined {
  // An id from the file outweighs all but the firmest signs.
  if (reading.hasOwnId) return restartingCounter(rows) ?? strangers(reading);
  return (
    unusedId(rows) ??
    restartingCounter(rows) ??
    repeatedPrompt(reading) ??
    repeatedOpening(reading) ??
    strangers(reading)
  );
}

function columnsOf(rows: Row[]): { path: string; values: string[] }[] {
  if (rows.length < LEAST_MESSAGES) return [];
  const paths = [...(rows[0]?.values.keys() ?? [])].slice(0, MOST_FIELDS);
  const columns = paths.map((path) => ({ path, values: rows.map(({ values }) => values.get(path) ?? "") }));
  return columns.filter(({ values }) => !values.includes(""));
}

function unusedId(rows: Row[]): string | undefined {
  for (const { path, values } of columnsOf(rows)) {
    if (A_STAGE.test(path) || NO_CONVERSATION.test(path)) continue;
    if (!ID_NAME.test(path) && !values.every((value) => ID_VALUE.test(value))) continue;
    const ids = new Set(values);
    const runs = 1 + changes(values);
    const talks = new Set(
      values.filter((id, place) => id === values[place + 1] && rows[place]?.speaker !== rows[place + 1]?.speaker),
    );
    if (ids.size > 1 && runs === ids.size && talks.size >= 0.7 * ids.size)
      return `the field ${quoted([path])} takes ${count(ids.size)} values, one after another`;
  }
  return undefined;
}

function restartingCounter(rows: Row[]): string | undefined {
  const columns = columnsOf(rows);
  for (const { path, values } of columns) {
    if (!COUNTER.test(path) || !values.every((value) => /^\d{1,6}$/.test(value))) continue;
    const numbers = values.map(Number);
    const [start = 0] = numbers;
    const steps = pairs(numbers).map(([from, to], place) => ({ from, to, place }));
    const restarts = steps.filter(({ from, to }) => to < from);
    const counts = start <= 1 && steps.every(({ from, to }) => to === start || to === from || to === from + 1);
    if (!counts || restarts.length === 0) continue;
    const isWithinStage = columns.some(
      (other) =>
        other.path !== path &&
        A_STAGE.test(other.path) &&
        restarts.every(({ place }) => other.values[place] !== other.values[place + 1]) &&
        new Set(other.values).size > restarts.length,
    );
    if (!isWithinStage) return `the counter ${quoted([path])} starts again ${plural(restarts.length, "time")}`;
  }
  return undefined;
}

function repeatedPrompt({ conversation: { turns, agents } }: Reading): string | undefined {
  const prompts = new Set(agents.map(({ instructions }) => instructions));
  if (turns[0]?.kind === "system") prompts.add(turns[0].content);
  const repeats = turns.filter(({ kind, content }, place) => place > 1 && kind === "system" && prompts.has(content));
  return repeats.length > 0 ? `its system prompt comes again ${plural(repeats.length, "time")}` : undefined;
}

function repeatedOpening({ messages }: Reading): string | undefined {
  const [opening] = messages;
  if (!opening) return undefined;
  const places = messages.flatMap(({ speaker, content }, place) =>
    speaker === opening.speaker && content === opening.content ? [place] : [],
  );
  // An agent that is stuck says the same at every turn, and that is no new start.
  const isStuck = pairs([...places, messages.length + 1]).some(([a, b]) => b - a < 3);
  const repeats = places.length - 1;
  if (isStuck || repeats < (opening.content.length < 30 ? 2 : 1)) return undefined;
  return `its opening message comes again ${plural(repeats, "time")}`;
}

/** Groups of speakers that follow one another, with nobody in common. */
function strangers({ messages }: Reading): string | undefined {
  const lastPlaces = new Map(messages.map(({ speaker }, place) => [speaker, place]));
  let [parties, start, end] = [0, 0, 0];
  let party = new Set<string>();
  for (const [place, { speaker }] of messages.entries()) {
    party.add(speaker);
    end = Math.max(end, lastPlaces.get(speaker) ?? 0);
    if (place < end || party.size < 2) continue;
    if (place + 1 - start > party.size) parties++;
    [start, party] = [place + 1, new Set()];
  }
  return parties > 1 ? `it has ${count(parties)} groups of speakers who never meet` : undefined;
}
