import fc from "fast-check";
import { jsonl } from "./import-support";

const CASTS = [
  ["user", "assistant"],
  ["guest", "hotel"],
  ["Zoë", "Bo", "Chidi"],
  ["agent_1", "agent_2"],
  ["Анна", "Борис"],
  ["Buyer", "Seller", "Front Desk"],
];
const WORDS = "room price friday we can offer the a late ferry not quite, bring tulips très 120 nine your".split(" ");

const madeUp = (initial: string) => fc.stringMatching(/^[bcdfgklmnprstvz]{3,7}$/).map((rest) => initial + rest);
const fieldName = (initial: string, ...usual: string[]) => fc.oneof(fc.constantFrom(...usual), madeUp(initial));

const sentence = fc
  .tuple(fc.array(fc.constantFrom(...WORDS), { minLength: 3, maxLength: 12 }), fc.constantFrom(".", "?", "!", ""))
  .map(([words, mark]) => `So ${words.join(" ")}${mark}`);

export const anyLog = fc.record({
  cast: fc.constantFrom(...CASTS),
  texts: fc.array(fc.array(sentence, { minLength: 4, maxLength: 9 }), { minLength: 1, maxLength: 4 }),
  names: fc.record({
    id: fieldName("i", "conversation_id", "booking_ref", "Gespräch", "会话"),
    speaker: fieldName("s", "speaker", "role", "name", "Sprecher", "说话人"),
    text: fieldName("t", "text", "content", "message", "Beitrag", "内容"),
    turn: fieldName("n", "turn", "seq", "Nr"),
    time: fieldName("z", "timestamp", "created_at", "Zeit"),
    list: fieldName("l", "messages", "history", "Verlauf"),
    wrapper: fieldName("w", "payload", "data"),
  }),
  idStyle: fc.constantFrom("code", "number", "word"),
  counted: fc.constantFrom("turn", "time", "nothing"),
  isNewestFirst: fc.boolean(),
  extras: fc.subarray(["round", "model", "tokens", "own id"]),
  columnOrder: fc.array(fc.nat(9), { minLength: 9, maxLength: 9 }),
});

export type Log = typeof anyLog extends fc.Arbitrary<infer Value> ? Value : never;
type Row = Record<string, unknown>;

export function talksOf({ cast, texts }: Log): [speaker: string, text: string][][] {
  return texts.map((lines) => lines.map((text, turn) => [cast[turn % cast.length] ?? "", text]));
}

function idOf({ idStyle }: Log, place: number): unknown {
  return { code: `BK-${4100 + place * 7}`, number: place + 1, word: ["loft", "barn", "mill", "yard"][place] }[idStyle];
}

function itemsOf(log: Log, place: number, withId: boolean): Row[] {
  const { names, counted, extras, columnOrder } = log;
  const items = (talksOf(log)[place] ?? []).map(([speaker, text], turn) => {
    const fields: [boolean, string, unknown][] = [
      [withId, names.id, idOf(log, place)],
      [true, names.speaker, speaker],
      [true, names.text, text],
      [counted === "turn", names.turn, turn + 1],
      [counted === "time", names.time, new Date(Date.UTC(2026, 2, 2, place, turn)).toISOString()],
      [extras.includes("round"), "round", Math.floor(turn / log.cast.length) + 1],
      [extras.includes("model"), "model", "m-1"],
      [extras.includes("tokens"), "tokens", text.length],
      [extras.includes("own id"), "message_id", `m${place}x${turn}`],
    ];
    const placed = fields.map((field, column) => ({ field, rank: columnOrder[column] ?? 0 }));
    const inOrder = placed.toSorted((a, b) => a.rank - b.rank).map(({ field }) => field);
    return Object.fromEntries(inOrder.filter(([isWritten]) => isWritten).map(([, name, value]) => [name, value]));
  });
  return log.isNewestFirst && counted !== "nothing" ? items.toReversed() : items;
}

const rowsOf = (log: Log) => log.texts.flatMap((_, place) => itemsOf(log, place, true));

function recordsOf(log: Log, write: (items: Row[]) => unknown = (items) => items): Row[] {
  const { id, list } = log.names;
  return log.texts.map((_, place) => ({ [id]: idOf(log, place), [list]: write(itemsOf(log, place, false)) }));
}

function csv(rows: Row[]): string {
  const cell = (value: unknown) => (/[",]/.test(`${value}`) ? `"${`${value}`.replaceAll('"', '""')}"` : value);
  return [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map((row) => `${row.map(cell).join()}\n`).join("");
}

function transcript(log: Log, label: (speaker: string) => string): string {
  const talks = talksOf(log).map((talk) => talk.map(([speaker, text]) => label(speaker) + text).join("\n\n"));
  return talks
    .map((talk, place) => (talks.length > 1 ? `== Conversation ${place + 1} ==\n${talk}` : talk))
    .join("\n\n");
}

export const SHAPES: Record<string, (log: Log) => string> = {
  rows: (log) => jsonl(...rowsOf(log)),
  "an array of rows": (log) => JSON.stringify(rowsOf(log), null, 1),
  "a table": (log) => csv(rowsOf(log)),
  "wrapped rows": (log) => jsonl(...rowsOf(log).map((row) => ({ type: "item", [log.names.wrapper]: row }))),
  "rows in a wrapper": (log) => JSON.stringify({ [log.names.wrapper]: { [log.names.list]: rowsOf(log) } }),
  "a list in each record": (log) => jsonl(...recordsOf(log)),
  "records in a wrapper": (log) => JSON.stringify({ version: 2, [log.names.wrapper]: recordsOf(log) }),
  "a string of JSON in each record": (log) => jsonl(...recordsOf(log, JSON.stringify)),
  "a string of JSON in each cell": (log) => csv(recordsOf(log, JSON.stringify)),
  text: (log) => transcript(log, (speaker) => `${speaker}: `),
  Markdown: (log) => transcript(log, (speaker) => `**${speaker}:** `),
};
