import { asName, omit } from "../../records/fields";
import { isObject, type JsonObject } from "../../records/json";
import { asObject, asObjects } from "../../records/loose-json";

export function isChatGptMessage({ author, content }: JsonObject): boolean {
  return isObject(author) && "role" in author && isObject(content) && "content_type" in content;
}

export function fromChatGpt(value: JsonObject): JsonObject[] {
  const { role, name } = asObject(value.author);
  const content = asObject(value.content);
  const message = {
    ...omit(value, ["author", "content", "recipient", "metadata", "status", "weight", "end_turn", "channel"]),
    role,
    ...(asName(name) && { name }),
    model: asObject(value.metadata).model_slug,
  };
  if (content.content_type === "thoughts" || content.content_type === "reasoning_recap") {
    const thoughts = asObjects(content.thoughts).map((thought) => thought.content);
    return [{ ...message, kind: "reasoning", content: content.content ?? thoughts.join("\n\n") }];
  }
  if (asName(content.content_type)?.endsWith("editable_context")) {
    const context = [content.user_profile, content.user_instructions, content.model_set_context];
    return [{ ...message, role: "system", content: context.filter(Boolean).join("\n\n") }];
  }
  const parts = [content.parts ?? (content.text || content.result) ?? ""].flat().map(toBlock);
  const tool = asName(value.recipient);
  if (role !== "assistant" || !tool || tool === "all") return [{ ...message, content: parts }];
  const input = parts.map(({ text }) => text).join("\n");
  return [{ ...message, content: [{ type: "tool_call", name: tool, input }] }];
}

function toBlock(part: unknown): JsonObject {
  if (!isObject(part)) return { type: "text", text: part ?? "" };
  if (typeof part.text === "string") return { type: "text", text: part.text };
  return { type: /image|audio|video/.exec(asName(part.content_type) ?? "")?.[0] ?? "file" };
}
