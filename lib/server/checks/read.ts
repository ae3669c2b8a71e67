import type { ClassifierInput } from "@/lib/classify/contract";
import { toClassifierInput } from "@/lib/classify/input";
import { count } from "@/lib/display";
import { complete } from "@/lib/import/conversations/complete";
import { BadRecordError } from "@/lib/import/errors";
import { type NativeRecord, readNative } from "@/lib/import/formats/native";
import { storableValue } from "@/lib/import/records/json";
import { isMessage } from "@/lib/transcript/conversation";
import { ServiceError } from "../errors";

/** This many take the encoder about 20 seconds, if it has seen none of them. */
const MOST_TURNS = 2000;

/** As a line of a file is read, up to its last message. */
export function readToLastMessage(record: NativeRecord): ClassifierInput {
  if (record.turns.length > MOST_TURNS)
    throw new ServiceError("too_large", `A check takes at most ${count(MOST_TURNS)} turns.`);
  try {
    const draft = readNative(record);
    const turns = draft.turns.slice(0, draft.turns.findLastIndex(isMessage) + 1);
    if (turns.length === 0) throw new BadRecordError("The conversation has no message to check.");
    return storableValue(toClassifierInput(complete({ ...draft, turns }, "check"))) as ClassifierInput;
  } catch (error) {
    throw error instanceof BadRecordError ? new ServiceError("invalid", error.message) : error;
  }
}
