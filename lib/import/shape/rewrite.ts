import type { Fields } from "../mapping";
import { asName, CONVERSATION_ID, type FieldNames, findField, omit, SPEAKER, snakeCase, TEXT } from "../records/fields";
import type { JsonObject } from "../records/json";
import type { Choice } from "./choose";
import { wordsOf } from "./columns";
import { valueAt } from "./paths";

export function keysAmong(row: JsonObject, names: FieldNames): string[] {
  return Object.keys(row).filter((key) => findField({ [key]: 1 }, names, asName));
}

/** The row with the chosen fields under the usual names, and without the fields that would be taken for them. */
export function rewrite(row: JsonObject, { conversation, speaker, text }: Fields): JsonObject {
  if (conversation === undefined && speaker === undefined && text === undefined) return row;
  const name = speaker && speakerAt(row, speaker);
  const rivals = [
    conversation ? keysAmong(row, CONVERSATION_ID).filter((key) => /^conversation.?id$/i.test(key)) : [],
    speaker ? keysAmong(row, SPEAKER).filter((key) => (asName(name) ? /^speaker/i.test(key) : key !== "role")) : [],
    text ? keysAmong(row, TEXT) : [],
  ].flat();
  return {
    ...omit(row, [...rivals, conversation, speaker, text]),
    ...(conversation && { conversation_id: valueAt(row, conversation) }),
    ...(speaker && { speaker: name }),
    ...(text && { content: valueAt(row, text) }),
  };
}

/** A flag such as `isUser` or `from_bot` names one side, and so tells both. */
function speakerAt(row: JsonObject, path: string): unknown {
  const value = valueAt(row, path);
  if (typeof value !== "boolean") return value;
  const name = snakeCase(path);
  if (/(^|_)(user|human|customer)(_|$)/.test(name)) return value ? "user" : "assistant";
  if (/(^|_)(bot|ai|assistant|agent)(_|$)/.test(name)) return value ? "assistant" : "user";
  return value ? path : `not ${path}`;
}

/** A row's question and answer as messages. Either may be missing, as when the last question was never answered. */
export function splitExchange(row: JsonObject, { fields, overrides, answerer, prompt, sides }: Choice): JsonObject[] {
  const at = (path: string | undefined) => (path === undefined ? undefined : valueAt(row, path));
  const input = fields.text === "instruction" && fields.answer !== "input" ? "input" : undefined;
  const question = wordsOf(at(input)) ? `${wordsOf(at(fields.text)) ?? ""}\n\n${wordsOf(at(input))}` : at(fields.text);
  const asker = asName(at(fields.speaker)) ?? sides?.[0] ?? "user";
  const fallback = asker === "assistant" ? "user" : "assistant";
  const named = asName(at(answerer)) ?? sides?.[1];

  const used = [fields.speaker, fields.text, fields.answer, input, answerer, prompt];
  const rest = omit(rewrite(row, { conversation: overrides.conversation }), [
    ...used,
    ...keysAmong(row, SPEAKER),
    ...keysAmong(row, TEXT),
  ]);
  const ofAsker = omit(
    rest,
    Object.keys(rest).filter((key) => /^model/i.test(key)),
  );
  const messages = [
    { ...ofAsker, role: "user", speaker: asker, content: question },
    {
      ...rest,
      role: "assistant",
      speaker: named && named !== asker ? named : fallback,
      content: at(fields.answer),
      ...(wordsOf(at(prompt)) && { system_prompt: at(prompt) }),
    },
  ];
  return messages.filter(({ content }) => content != null && content !== "");
}
