import { leftOut } from "../adjustment";
import { keptBranch, leafKey } from "../messages/branches";
import { isAssistant, toChat } from "../messages/chat";
import { type Message, toMessage } from "../messages/messages";
import { asName, CONVERSATION_ID, findField, metadataOf } from "../records/fields";
import type { JsonObject } from "../records/json";
import { inOrder } from "../shape/list-order";
import { isNotice } from "../shape/team-chat";
import type { Draft } from "./format";

/** The conversation of a record that holds `messages`. Its fields outside `usedKeys` become metadata. */
export function chatDraft(record: JsonObject, messages: Message[], usedKeys: string[], prompt?: unknown): Draft {
  const prompts = prompt ? [toMessage({ role: "system", content: prompt }, "The prompt")] : [];
  const said = messages.filter((message) => message.kind !== "message" || !isNotice(message.record));
  const ordered = inOrder(said);
  const kept = keptBranch(ordered.messages, asName(record[leafKey(record) ?? ""]));
  const { agents, turns } = toChat([...prompts, ...kept.messages]);

  // The record's `model` is the one that was asked to answer as the assistant.
  const model = asName(record.model);
  const assistants = new Set(messages.filter(({ role }) => isAssistant(role)).map(({ speaker }) => speaker));
  for (const agent of agents) if (model && assistants.has(agent.name)) agent.model ??= model;

  return {
    id: asName(record.id) ?? findField(record, CONVERSATION_ID, asName)?.value,
    metadata: metadataOf(record, ["id", "tools", "functions", ...usedKeys]),
    agents,
    turns,
    adjustments: [...leftOut("notices", messages.length - said.length), ...ordered.adjustments, ...kept.adjustments],
  };
}
