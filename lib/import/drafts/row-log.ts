import { type Adjustment, leftOut } from "../adjustment";
import { problem, UNRECOGNISED } from "../errors";
import type { Fields } from "../mapping";
import { callsTools, findSpeaker, findText } from "../messages/messages";
import { isProviderMessage } from "../messages/shapes";
import { HeldRecords } from "../records/held";
import type { JsonObject } from "../records/json";
import type { SourceRecord } from "../records/records";
import { stamped } from "../records/stamps";
import { type Choice, chooseFields } from "../shape/choose";
import { holdsProse, sampleOf } from "../shape/columns";
import { withIdsFilledDown } from "../shape/merged-cells";
import { findOrderFields, type OrderField } from "../shape/order";
import { rewrite, splitExchange } from "../shape/rewrite";
import { isNotice } from "../shape/team-chat";
import { stampReader } from "../shape/time-column";
import { findCopies, findWrapper, isNamedMessage, unwrap } from "../shape/wrappers";
import type { Finding, FormatReader } from "./format";
import { isEvent, MessageLog } from "./message-log";
import { settleRows } from "./settle-rows";

/** A longer table of questions, with no id and no order, is a set of tasks and not one talk. */
const MOST_EXCHANGES = 50;

type RowRecord = SourceRecord & { value: JsonObject };

export interface RowOptions {
  /** The fields that someone named. The rest are chosen by their values. */
  given?: Fields;
  /** Whether to look for a field that tells conversations apart. */
  mayGroup?: boolean;
}

/** Whether the names of a record's fields show that it belongs in a log of messages. */
export function isLogLine(value: JsonObject): boolean {
  return findText(value) !== undefined || callsTools(value) || isProviderMessage(value) || isEvent(value);
}

/** Reads rows that are each one message, or a question and its answer. It sees them all before it chooses fields. */
export class RowLog implements FormatReader {
  private readonly rows: RowRecord[] = [];
  private readonly held = new HeldRecords();

  constructor(private readonly options: RowOptions = {}) {}

  add(record: SourceRecord): Finding[] {
    this.held.add(record.characters);
    this.rows.push(record as RowRecord);
    return [];
  }

  *finish(): Generator<Finding> {
    const { given = {}, mayGroup = true } = this.options;
    const isTable = this.rows[0]?.syntax === "CSV";
    const all = isTable ? withIdsFilledDown(this.rows) : this.rows;
    const { rows, dropped } = given.text ? { rows: all, dropped: [] } : withoutNoise(all);
    const sample = sampleOf(rows).map(({ value }) => value);
    const inOneList = rows.every(({ array }) => array === rows[0]?.array);
    const speech = speechAmong(sample, given);
    const choose = (among: JsonObject[]) => chooseFields(among, given, mayGroup && inOneList);
    const choice = choose(speech) ?? choose(speech.filter(holdsProse));
    const order: OrderField[] = given.order ? [{ path: given.order, kind: "chosen" }] : findOrderFields(speech);

    const log = new MessageLog(undefined, settleRows(isTable, unusedAmong(order, choice)));
    const standAlone = choice && mayGroup && areSeparateTasks(choice, order, rows.length);
    const stampOf = stampReader(
      speech,
      given.order ? [...findOrderFields(speech), ...order] : unusedAmong(order, choice),
    );
    for (const [place, row] of rows.entries()) {
      const placed = standAlone ? { ...row, array: String(place) } : row;
      yield* addRow(log, placed, stampOf(row.value), choice?.overrides ?? given, choice);
    }
    const ofFile = [...dropped, ...(choice?.doubts ?? [])];
    for (const found of log.finish()) {
      if (found.type === "draft") {
        const adjustments = [...(found.draft.adjustments ?? []), ...ofFile];
        const by = adjustments.find((adjustment) => adjustment.kind === "reordered")?.by;
        found.draft = {
          ...found.draft,
          adjustments,
          fields: { ...choice?.fields, ...given, ...(by && { order: by }) },
        };
      }
      yield found;
    }
  }
}

function addRow(
  log: MessageLog,
  row: RowRecord,
  stamp: string | undefined,
  overrides: Fields,
  choice: Choice | undefined,
): Iterable<Finding> {
  const value = stamped(rewrite(row.value, overrides), stamp);
  const parts = choice?.fields.answer ? splitExchange(row.value, choice).map((part) => stamped(part, stamp)) : [];
  if (parts.length > 0) return log.add({ ...row, value }, parts);
  return isLogLine(value) ? log.add({ ...row, value }) : [problem(row.line, UNRECOGNISED)];
}

/** Takes messages out of their wrappers, and leaves out copies and notices. */
function withoutNoise(all: RowRecord[]): { rows: RowRecord[]; dropped: Adjustment[] } {
  const written = all.map(({ value }) => value);
  const wrapper = findWrapper(sampleOf(written));
  const values = wrapper === undefined ? written : written.map((value) => unwrap(value, wrapper));
  const hasCopies = findCopies(written.slice(0, 200), values.slice(0, 200)).size > 0 || wrapper !== undefined;
  const copies = hasCopies ? findCopies(written, values) : new Set();
  const unwrapped = wrapper === undefined ? all : all.map((row, place) => ({ ...row, value: values[place] ?? {} }));
  const single = unwrapped.filter((_, place) => !copies.has(place));
  const rows = single.filter(({ value }) => !isNotice(value));
  if (rows.length === 0) return { rows: single, dropped: [] };
  return {
    rows,
    dropped: [...leftOut("repeats of messages", copies.size), ...leftOut("notices", single.length - rows.length)],
  };
}

/** The rows from which to judge. Events, prompts and tools' results would hide how the speakers take turns. */
function speechAmong(sample: JsonObject[], given: Fields): JsonObject[] {
  if (given.speaker || given.text) return sample;
  const lines = sample.filter((row) => !isEvent(row));
  const named = lines.filter(isNamedMessage);
  if (named.length === 0 || named.length < lines.length * 0.3) return sample;
  const isAside = (row: JsonObject) =>
    /^(system|developer|tool|function)$/i.test(`${row.role ?? findSpeaker(row)?.value}`);
  return named.filter((row) => !isProviderMessage(row) && !isAside(row));
}

function unusedAmong(order: OrderField[], choice: Choice | undefined): OrderField[] {
  return order.filter(({ path }) => !Object.values(choice?.fields ?? {}).includes(path));
}

function areSeparateTasks({ fields }: Choice, order: OrderField[], rows: number): boolean {
  if (!fields.answer || fields.conversation) return false;
  const isOrdered = order.some(({ kind }) => kind !== "count");
  return !isOrdered && (fields.text === "instruction" || rows > MOST_EXCHANGES);
}
