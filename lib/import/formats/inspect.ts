import { fileSize } from "@/lib/display";
import type { Draft, Finding, Format } from "../drafts/format";
import { BadRecordError, orProblem, problem } from "../errors";
import { MAX_RECORD_CHARACTERS } from "../limits";
import { toChat } from "../messages/chat";
import { readMessages } from "../messages/messages";
import { asName, metadataOf } from "../records/fields";
import { isInspectSample } from "../records/inspect-log";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { sampleMessages } from "./inspect-events";
import { chatRecords } from "./inspect-messages";

const USED = ["id", "input", "messages", "output", "scores", "attachments", "store", "timelines"];
const EVENT_FIELDS = ["events", "events_data", "transcript", "message_pool", "call_pool", "message_refs"];

export const inspect: Format = {
  name: "Inspect",
  recognises: (value) => isObject(value) && (isLog(value) || isInspectSample(value)),
  open: () => ({
    *add({ value, line, position }) {
      const log = value as JsonObject;
      const samples = isLog(log) ? asObjects(log.samples) : [log];
      if (samples.length === 0) yield problem(line, "The Inspect log has no samples. Run it with log_samples on.");
      for (const sample of samples) {
        yield orProblem<Finding>(line, () => ({
          type: "draft",
          draft: readSample(sample, asObject(log.eval)),
          line,
          position,
        }));
      }
    },
    finish: () => [],
  }),
};

function isLog(value: JsonObject): boolean {
  return isObject(value.eval) && (Array.isArray(value.samples) || ("version" in value && "task" in value.eval));
}

function readSample(sample: JsonObject, run: JsonObject): Draft {
  const resolve = attachmentResolver(sample.attachments);
  const id = asName(sample.id);
  const thread = sampleMessages(sample, resolve);
  const chat = chatRecords(asObjects(resolve(thread.messages)), run.model);
  const leftOut = Object.entries({ ...thread.leftOut, ...chat.leftOut }).filter(([, count]) => count > 0);
  const scores = Object.entries(asObject(sample.scores)).flatMap(([name, score]) => {
    const { value, explanation } = asObject(score);
    const values = isObject(value)
      ? Object.entries(value).map(([key, item]) => [`${name}_${key}`, item])
      : [[name, value]];
    return [...values, [`${name}_explanation`, resolve(explanation)]].map(([key, item]) => [`score_${key}`, item]);
  });
  const fields = {
    task: typeof sample.input === "string" ? resolve(sample.input) : undefined,
    eval: run.task,
    model: run.model,
    sample_id: sample.id,
    ...metadataOf(sample, [...USED, ...EVENT_FIELDS]),
    ...Object.fromEntries(scores),
  };
  return {
    id: id && `${id}_epoch_${asName(sample.epoch) ?? 1}`,
    metadata: Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null)),
    ...toChat(readMessages(chat.records)),
    adjustments: leftOut.map(([what, count]) => ({ kind: "left-out", what, count })),
  };
}

function attachmentResolver(attachments: unknown): (value: unknown) => unknown {
  const texts = new Map<string, unknown>(Object.entries(attachments ?? {}));
  let characters = 0;
  return function resolve(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(resolve);
    if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolve(item)]));
    if (typeof value !== "string") return value;
    const text = asName(texts.get(/^(?:attachment|tc):\/\/(.+)$/.exec(value)?.[1] ?? "")) ?? value;
    characters += text.length;
    if (characters <= MAX_RECORD_CHARACTERS) return text;
    throw new BadRecordError(
      `With its attachments the sample is over the limit of ${fileSize(MAX_RECORD_CHARACTERS)}.`,
    );
  };
}
