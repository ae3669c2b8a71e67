import { greatest } from "d3-array";
import type { Finding, Format } from "../drafts/format";
import { RowLog } from "../drafts/row-log";
import { problem } from "../errors";
import type { Fields, Mapping } from "../mapping";
import { plainMessages } from "../nested/items";
import { decoded } from "../records/embedded";
import { asName, CONVERSATION_ID, EVENT_TYPE, findConversationId, metadataOf, omit } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import type { SourceRecord } from "../records/records";
import { holdsProse } from "../shape/columns";
import { type FoundList, listsAt, pathsIn, valueAt } from "../shape/paths";
import { keysAmong } from "../shape/rewrite";
import { isNamedMessage } from "../shape/wrappers";

/** Reads each record as one message, or as a conversation if a list in it holds the messages. */
export function mappedFormat({ list, conversation, speaker, text, answer, order }: Mapping): Format {
  const named = Object.entries({ conversation, speaker, text, answer, order }).filter(([, path]) => path !== undefined);
  const given: Fields = Object.fromEntries(named);
  return {
    name: "Chosen fields",
    recognises: (value) => isObject(value) || Array.isArray(value),
    open() {
      const rows = openLog(given);
      return {
        *add(record) {
          const path = list ?? findList(record.value, given);
          if (path === undefined) return yield* addRow(rows, record, given, "The record");
          const lists = listsAt(record.value, path);
          if (lists.length === 0) yield problem(record.line, `The record has no list "${path}".`);
          for (const [place, found] of lists.entries()) {
            const position = lists.length > 1 ? `${record.position}/${place + 1}` : record.position;
            yield* readList({ ...record, position }, found, given, path);
          }
        },
        finish: () => rows.finish(),
      };
    },
  };
}

/** Whoever names the speaker and the text and no conversation gets one conversation. */
function isComplete({ speaker, text, answer }: Fields): boolean {
  return speaker !== undefined && text !== undefined && answer === undefined;
}

function openLog(given: Fields): RowLog {
  return new RowLog({ given, mayGroup: !isComplete(given) });
}

function addRow(log: RowLog, record: SourceRecord, given: Fields, subject: string): Finding[] {
  const { value, line } = record;
  if (!isObject(value)) return [problem(line, `${subject} is not an object.`)];
  const missing = [given.conversation, given.text].find(
    (path) => path !== undefined && valueAt(value, path) === undefined,
  );
  if (missing !== undefined) return [problem(line, `${subject} has no "${missing}".`)];
  // Left in, these would group the rows, or have some of them taken for events.
  const rivals = isComplete(given) ? ["id", ...keysAmong(value, CONVERSATION_ID), ...keysAmong(value, EVENT_TYPE)] : [];
  const chosen = Object.values(given);
  const unused = rivals.filter((key) => !chosen.includes(key));
  return log.add({ ...record, value: omit(value, unused) });
}

/** The path of the list that holds the messages, unless the record is a message itself. */
function findList(record: unknown, given: Fields): string | undefined {
  if (!isObject(record)) return "";
  const marks = [given.text ?? given.answer ?? given.speaker].filter((path) => path !== undefined);
  const isMessage = (item: unknown) => {
    if (!isObject(item)) return false;
    return marks.length > 0 ? marks.every((path) => valueAt(item, path) !== undefined) : isNamedMessage(item);
  };
  if (isMessage(record)) return undefined;
  const counted = (test: (item: unknown) => boolean) =>
    pathsIn([record]).flatMap((path) => {
      const items = decoded(valueAt(record, path));
      const count = Array.isArray(items) ? items.filter(test).length : 0;
      return count > 0 ? [{ path, count }] : [];
    });
  const [first] = counted(isMessage);
  if (first || marks.length > 0) return first?.path;
  const ofProse = counted((item) => isObject(item) && holdsProse(item)).filter(({ count }) => count > 1);
  return greatest(ofProse, ({ count }) => count)?.path;
}

function* readList(
  record: SourceRecord,
  { items, around }: FoundList,
  given: Fields,
  list: string,
): Generator<Finding> {
  const { conversation, ...ofItems } = given;
  const outer: JsonObject = Object.assign({}, ...around);
  const ownId = isComplete(given) ? undefined : (asName(outer.id) ?? findConversationId(outer)?.value);
  const id =
    conversation === undefined ? ownId : asName(valueAt(outer, conversation) ?? valueAt(record.value, conversation));
  const values = plainMessages(items, true) ?? items.map(decoded);
  const isInItems = conversation !== undefined && id === undefined;
  if (isInItems && values.every((item) => valueAt(item, conversation) === undefined)) {
    return yield problem(record.line, `The record has no "${conversation}".`);
  }
  if (values.length === 0) yield problem(record.line, "The conversation has no turns.");

  const fields = isInItems ? given : ofItems;
  const log = openLog(fields);
  for (const [place, value] of values.entries()) {
    yield* addRow(log, { ...record, characters: 0, value }, fields, `Message ${place + 1}`);
  }
  const findings = [...log.finish()];
  const isOne = findings.filter(({ type }) => type === "draft").length === 1;
  for (const found of findings) {
    if (found.type === "draft") {
      found.draft.id = (isOne ? id : undefined) ?? found.draft.id;
      found.draft.metadata = metadataOf(outer, [conversation, ownId && "id"]);
      found.draft.fields = { ...found.draft.fields, ...given, ...(list && { list }) };
    }
    yield found;
  }
}
