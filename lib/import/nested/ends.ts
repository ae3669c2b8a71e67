import { findText } from "../messages/messages";
import { findReply } from "../messages/reply";
import { decoded } from "../records/embedded";
import { omit, snakeCase } from "../records/fields";
import type { JsonObject } from "../records/json";
import { asObject } from "../records/loose-json";
import { HINTS } from "../shape/hints";
import { isKnownMessage } from "./items";

const QUESTION = /^(question|query|prompt|instruction|input|message)$/i;
const OPENING = /^(source|root|(first|initial|opening|original|root|parent|conversation)_?(message|post))$/i;

/** Messages that lie beside a list, and the fields that hold them. */
interface End {
  keys: string[];
  items: unknown[];
}

/** The message that began a thread, where the list holds only the replies to it. */
export function openingOf(fields: JsonObject, items: unknown[]): End {
  const textOf = (item: unknown) => JSON.stringify(findText(asObject(item))?.value);
  const isNew = (message: unknown) => isKnownMessage(message) && !items.map(textOf).includes(textOf(message));
  const key = Object.keys(fields).find((name) => OPENING.test(name) && isNew(fields[name]));
  return key === undefined ? { keys: [], items: [] } : { keys: [key], items: [fields[key]] };
}

/** An issue or a post is the first message of its comments, and has their fields. */
export function withPost(comments: unknown[], key: string, fields: JsonObject): unknown[] {
  if (key !== "comments") return comments;
  const first = asObject(comments[0]);
  const post = Object.fromEntries(Object.entries(fields).filter(([name]) => name in first && name !== "id"));
  const text = findText(post)?.value;
  const hasAuthor = Object.keys(post).some((name) => HINTS.speaker.test(snakeCase(name)));
  return text && text !== findText(first)?.value && hasAuthor ? [post, ...comments] : comments;
}

/** A request's reply, or the newest question and its answer where the list is only the history before them. */
export function endingOf(fields: JsonObject, last: unknown): End {
  const values = Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, decoded(value)]));
  const found = findReply(values, last);
  if (found) return { keys: [found.key], items: found.reply };
  const asked = Object.keys(fields).filter((key) => QUESTION.test(key) && typeof values[key] === "string");
  const question = {
    role: "user",
    content: asked
      .map((key) => fields[key])
      .filter(Boolean)
      .join("\n"),
  };
  const answer = findReply({ ...omit(fields, asked), reply: fields.reply ?? fields.answer }, question);
  const isNew = answer && question.content && asObject(answer.reply[0]).content !== asObject(last).content;
  if (!isNew || asObject(last).role !== "assistant") return { keys: [], items: [] };
  return { keys: [...asked, answer.key, "answer"], items: [question, ...answer.reply] };
}
