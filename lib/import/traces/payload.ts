import { BadRecordError } from "../errors";
import { type Part, partsOf, plainText } from "../messages/content";
import { readMessages } from "../messages/messages";
import { peeled } from "../records/embedded";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";

/** A part of a message in a call's input or output. */
export interface Entry extends Part {
  role: string;
  name?: string;
  messageId?: string;
  /** Why the tool failed, where its span holds no result. A later call may show what the model was told. */
  failure?: string;
}

const ROLES = ["user", "human", "assistant", "ai", "model", "system", "developer", "tool", "function"];
const RESULT = /^(tool[_-]result|server_tool_call_response)$/;
const HOLDERS = ["messages", "choices", "generations", "candidates", "contents", "message", "output", "input"];

/** Reads a model's request or response. What names no role of its own gets `role`. */
export function entriesOf(payload: unknown, role: string): Entry[] {
  const values = findMessages(peeled(payload), role).filter((value) => !isToolDefinition(value));
  return values.flatMap((value) => {
    try {
      return readEntries(withStandardParts(withCalls(value)));
    } catch (error) {
      // Payloads are whatever the program passed, so one of an unknown shape is shown as it is.
      if (error instanceof BadRecordError) return [{ kind: "message", text: plainText(value), role }];
      throw error;
    }
  });
}

/** A prompt that a request holds beside its messages, or that a response echoes. */
export function promptOf(payload: unknown): unknown {
  const { system, instructions, system_instruction, config } = asObject(peeled(payload));
  return system ?? instructions ?? system_instruction ?? asObject(config).system_instruction;
}

function findMessages(value: unknown, role: string): JsonObject[] {
  if (value == null || value === "") return [];
  if (Array.isArray(value)) {
    const isContent = value.length > 0 && value.every(isPart);
    return isContent ? [{ role, content: value }] : value.flatMap((item) => findMessages(item, role));
  }
  if (!isObject(value)) return [{ role, content: String(value) }];
  if (value.role || value.lc || value.parts) return [value.lc ? value : { ...value, role: value.role || role }];
  const holder = HOLDERS.find((key) => typeof value[key] === "object" && value[key] !== null);
  if (holder && !value.call_id) return findMessages(value[holder], role);
  if (typeof value.type === "string" && !/Generation/.test(value.type)) return [value];
  if (isObject(value.content) && value.content.parts) return findMessages(value.content, role);
  if ("content" in value || value.tool_calls) return [{ ...value, role }];
  const text = value.text ?? value.prompt ?? value.prompts ?? value.completion ?? value.input ?? value.output;
  if (text != null) return findMessages(text, role);
  return Object.keys(value).length > 0 ? [{ role, content: JSON.stringify(value) }] : [];
}

function isPart(value: unknown): boolean {
  return isObject(value) && !value.role && /^(text|tool_use|thinking|image|image_url)$/.test(asName(value.type) ?? "");
}

function isToolDefinition({ role, content, tool_call_id }: JsonObject): boolean {
  const { type, input_schema, parameters } = asObject(content);
  return role === "tool" && !tool_call_id && Boolean(type === "function" || input_schema || parameters);
}

/** Langfuse gives a LangChain message a role, and leaves its calls where LangChain put them. */
function withCalls(message: JsonObject): JsonObject {
  const { tool_calls } = asObject(message.additional_kwargs);
  return tool_calls && asObjects(message.tool_calls).length === 0 ? { ...message, tool_calls } : message;
}

/** Rewrites the tool blocks of Bedrock and OpenTelemetry as Anthropic's. */
function withStandardParts(message: JsonObject): JsonObject {
  const { parts, ...rest } = message;
  const blocks = parts ?? message.content;
  if (!Array.isArray(blocks)) return message;
  const content = blocks.map((block: unknown) => {
    const { toolUse: use, toolResult: result, type, id, response, result: answer } = asObject(block);
    if (isObject(use)) return { ...use, type: "tool_use", id: use.toolUseId };
    if (type === "tool_call_response") return { type: "tool_result", tool_use_id: id, content: response ?? answer };
    if (!isObject(result)) return block;
    return { type: "tool_result", tool_use_id: result.toolUseId, content: resultText(result.content) };
  });
  // A server-side tool's result lies inside the reply, which stays the model's.
  const isAnswer =
    message.role !== "assistant" && content.some((block) => RESULT.test(asName(asObject(block).type) ?? ""));
  return isAnswer ? { ...rest, role: "user", content } : { ...rest, content };
}

/** A tool's output, without the message or text blocks that wrap it. */
export function resultText(output: unknown): string {
  const blocks = asObjects(output);
  if (blocks.length > 0 && blocks.every(({ text, ...rest }) => typeof text === "string" && !Object.keys(rest).length)) {
    return blocks.map(({ text }) => text).join("\n");
  }
  const message = asObject(asObject(output).kwargs ?? output);
  return plainText(message.tool_call_id ? message.content : output);
}

function readEntries(value: JsonObject): Entry[] {
  return readMessages([value]).flatMap(({ speaker, role, kind, content, record }) => {
    const name = ROLES.includes(speaker.toLowerCase()) ? undefined : speaker;
    const parts: Part[] =
      kind === "message"
        ? partsOf(record, content)
        : [{ kind, text: plainText(content), callId: asName(record.tool_call_id), tool: name }];
    const fields = asObject(value.kwargs ?? value.data ?? value);
    const { role: ownRole, type } = fields;
    // The name on a LangChain message hides its type.
    const label = [speaker, ownRole, type, role].find((item) => ROLES.includes(asName(item) ?? ""));
    return parts
      .filter((part) => part.text.trim() !== "" || part.kind === "tool_result")
      .map((part) => ({ ...part, role: asName(label) ?? role, name, messageId: asName(fields.id) }));
  });
}
