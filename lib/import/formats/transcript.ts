import { greatest } from "d3-array";
import { conversationPerRecord, type Format } from "../drafts/format";
import { findSpeaker } from "../messages/messages";
import { asName, CONVERSATION_ID, findField, metadataOf, omit } from "../records/fields";
import type { JsonObject } from "../records/json";
import { isObject } from "../records/json";
import { splitTranscript } from "../text/transcript";

const LIKELY_KEY = /transcript|conversation|dialog|chat|trace|text|log|history|^chosen$/i;

function findTranscript(record: JsonObject, speakers?: string[]) {
  const found = Object.entries(record).flatMap(([key, value]) => {
    const transcript = typeof value === "string" && LIKELY_KEY.test(key) ? splitTranscript(value, speakers) : undefined;
    return transcript ? [{ key, ...transcript }] : [];
  });
  return greatest(found, ({ turns }) => turns.length);
}

/** A text file, or one field of a record or row, that holds a whole conversation. Only `speakers` take turns, if given. */
export function transcriptOf(speakers?: string[]): Format {
  // Recognising a transcript is all the work of reading it.
  const found = new WeakMap<JsonObject, ReturnType<typeof findTranscript>>();
  return conversationPerRecord({
    name: "Name: text transcript",
    recognises(value): value is JsonObject {
      if (!isObject(value) || findSpeaker(value)) return false;
      const transcript = findTranscript(value, speakers);
      if (transcript) found.set(value, transcript);
      return transcript !== undefined;
    },
    read(record) {
      const { key, preamble, turns = [], adjustments } = found.get(record) ?? findTranscript(record, speakers) ?? {};
      const rest = omit(record, [key]);
      return {
        id: asName(rest.id) ?? findField(rest, CONVERSATION_ID, asName)?.value,
        metadata: { ...(preamble && { preamble }), ...metadataOf(rest, ["id"]) },
        agents: [],
        turns,
        adjustments,
      };
    },
  });
}

export const transcript = transcriptOf();
