import type { Format } from "../drafts/format";
import { problem } from "../errors";
import type { Mapping } from "../mapping";
import { asName, CONVERSATION_ID, EVENT_TYPE, findField, metadataOf, omit, SPEAKER, TEXT } from "../records/fields";
import type { JsonObject } from "../records/json";
import { isObject } from "../records/json";
import { messagePerLine } from "./message-per-line";

function valueAt(record: unknown, path: string): unknown {
  if (!isObject(record)) return undefined;
  if (Object.hasOwn(record, path)) return record[path];
  const [first = "", ...rest] = path.split(".");
  return rest.length > 0 && Object.hasOwn(record, first) ? valueAt(record[first], rest.join(".")) : undefined;
}

/** Reads each record as one message, or as a conversation if a list in it holds the messages. */
export function mappedFormat(mapping: Mapping): Format {
  const { conversation, speaker = "speaker", text = "text" } = mapping;
  const hasText = (record: unknown): record is JsonObject => valueAt(record, text) !== undefined;
  const toLine = (record: JsonObject, id: unknown) => {
    const rivals = Object.keys(record).filter((key) =>
      [CONVERSATION_ID, SPEAKER, TEXT, EVENT_TYPE].some(
        (names) => key !== "role" && findField({ [key]: 1 }, names, asName),
      ),
    );
    const name = valueAt(record, speaker);
    return {
      ...omit(record, [...rivals, conversation, speaker, text, "id", ...(name == null ? ["role"] : [])]),
      conversation_id: id,
      speaker: name,
      content: valueAt(record, text),
    };
  };
  return {
    name: "Chosen fields",
    recognises: isObject,
    open() {
      const reader = messagePerLine.open();
      return {
        *add(record) {
          const value = record.value as JsonObject;
          const id = conversation && valueAt(value, conversation);
          const [key, list] =
            Object.entries(value).find(([, items]) => Array.isArray(items) && items.some(hasText)) ?? [];
          if (conversation && id == null) yield problem(record.line, `The record has no "${conversation}".`);
          else if (hasText(value)) yield* reader.add({ ...record, value: toLine(value, id) });
          else if (!Array.isArray(list)) yield problem(record.line, `The record has no "${text}".`);
          else {
            const inner = messagePerLine.open();
            for (const [place, item] of list.entries()) {
              if (hasText(item)) yield* inner.add({ ...record, characters: 0, value: toLine(item, id) });
              else yield problem(record.line, `Message ${place + 1} has no "${text}".`);
            }
            for (const found of inner.finish()) {
              yield found.type === "draft"
                ? { ...found, draft: { ...found.draft, metadata: metadataOf(value, [key, conversation]) } }
                : found;
            }
          }
        },
        finish: () => reader.finish(),
      };
    },
  };
}

/** The paths in a record that a mapping could name. */
export function fieldsOf(record: unknown, depth = 2): string[] {
  if (!isObject(record) || depth < 0) return [];
  return Object.entries(record).flatMap(([key, value]) => {
    if (isObject(value)) return fieldsOf(value, depth - 1).map((inner) => `${key}.${inner}`);
    return Array.isArray(value) ? fieldsOf(value[0], depth - 1) : [key];
  });
}
