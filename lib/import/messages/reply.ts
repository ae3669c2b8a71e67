import { decoded } from "../records/embedded";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { findStamp, stamped } from "../records/stamps";

const REPLY_KEY =
  /^(response|completion|chosen|reply|output|result|message|choices|candidates)(_?(body|json|text|message))?$/i;
const PROMPT_KEY = /^system(_?(instructions?|prompt|message))?$/i;
const ASKER = /^(user|human|tool)$/i;
/** Where APIs put the reply in their response: OpenAI, Gemini, Bedrock, Ollama and batch files. */
const INSIDE = ["body", "outputBodyJson", "choices", "candidates", "output", "message", "content"];

/** The reply to `messages` that a log kept beside them, and the field that holds it. */
export function findReply(record: JsonObject, last: unknown): { key: string; reply: unknown[] } | undefined {
  const { role, content } = asObject(last);
  for (const [key, value] of Object.entries(record)) {
    if (!REPLY_KEY.test(key)) continue;
    const reply = replyIn(decoded(value), 0);
    // A framework's result often repeats the last message of its history.
    const isRepeat = role === "assistant" && content != null && content === reply?.content;
    if (reply && !isRepeat) return { key, reply: [reply] };
    const text = isObject(value) ? (value.text ?? value.content) : value;
    // Bare text may be an outcome, so it counts only where a question is still open.
    if (typeof text === "string" && text && !/^(result|message)$/i.test(key) && ASKER.test(asName(role) ?? "")) {
      return { key, reply: [{ role: "assistant", content: text }] };
    }
  }
  return undefined;
}

function replyIn(value: unknown, depth: number): JsonObject | undefined {
  // Of several choices the first is the reply. A longer list of messages is not a reply.
  const [first, second] = asObjects([value].flat());
  if (!first || depth > INSIDE.length || (second && "role" in second)) return undefined;
  if (first.role === "assistant" || first.role === "model") return first;
  for (const key of INSIDE) {
    const reply = replyIn(first[key], depth + 1);
    if (reply) return stamped(reply, findStamp(reply) ?? findStamp(first));
  }
  return undefined;
}

/** The system prompt that a request keeps outside its messages, and the field that holds it. */
export function findPrompt(record: JsonObject): { key: string; prompt: unknown } | undefined {
  const key = Object.keys(record).find((name) => PROMPT_KEY.test(name) && record[name]);
  return key === undefined ? undefined : { key, prompt: promptText(record[key]) };
}

/** Gemini and Bedrock write a prompt as parts that have no type. */
export function promptText(value: unknown): unknown {
  const parts = isObject(value) ? (value.parts ?? value) : value;
  const texts = asObjects([parts].flat()).flatMap(({ text }) => asName(text) ?? []);
  return texts.length > 0 ? texts.join("\n") : value;
}
