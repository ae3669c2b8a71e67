import type { TurnKind } from "@/lib/transcript/conversation";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject } from "../records/loose-json";

/** A stretch of a message that becomes one turn. */
export interface Part {
  kind: TurnKind;
  text: string;
  tool?: string;
  callId?: string;
}

const REASONING = /^(reasoning|(redacted_)?thinking)$/;
const TOOL_CALL = /^((server_|mcp_)?tool[_-](call|use)|function_call)$/;
const TOOL_RESULT = /(tool[_-]result|tool_call_response|function_call_output)$/;

/** A message's reasoning, text and tool traffic, in order. Text parts that follow each other are joined. */
export function partsOf(message: JsonObject, content: unknown): Part[] {
  const reasoning = asName(message.reasoning_content ?? message.reasoning ?? message.thinking);
  const calls = [message.tool_calls, message.function_call].flat().filter(isObject);
  const parts: Part[] = reasoning ? [{ kind: "reasoning", text: reasoning }] : [];
  for (const part of [partsInside(content) || message.refusal || content].flat().map(toPart)) {
    const last = parts.at(-1);
    if (part.text === "" && part.kind !== "tool_result") continue;
    if (part.kind === "message" && last?.kind === "message") last.text += `\n${part.text}`;
    else parts.push(part);
  }
  // LangChain holds a call both as a block and in `tool_calls`.
  const inBlocks = new Set(parts.map(({ callId }) => callId));
  const all = parts.concat(calls.map(toToolCall).filter(({ callId }) => !callId || !inBlocks.has(callId)));
  return all.length > 0 ? all : [{ kind: "message", text: "" }];
}

function partsInside(content: unknown): unknown {
  if (!isObject(content)) return content;
  // Matrix keeps the text beside its type and its HTML.
  if ("msgtype" in content && typeof content.body === "string") return content.body;
  return Array.isArray(content.parts) ? content.parts : content;
}

/** The Assistants API wraps a text together with its annotations. */
function unwrapped(text: unknown): unknown {
  return isObject(text) && typeof text.value === "string" ? text.value : text;
}

function toPart(part: unknown): Part {
  if (!isObject(part)) return { kind: "message", text: asText(part) };
  const call = part.function_call ?? part.functionCall ?? part.toolUse;
  if (isObject(call)) return toToolCall(call);
  const result = part.function_response ?? part.functionResponse ?? part.toolResult;
  if (isObject(result)) return toToolResult(result);
  if (isObject(part.data) && !attachmentMark(part)) return fromData(part.data);

  if (isObject(part.reasoningContent)) {
    return { kind: "reasoning", text: asText(asObject(part.reasoningContent.reasoningText).text) };
  }
  if (part.type === "step-start" || part.cachePoint) return { kind: "message", text: "" };

  const text = unwrapped(part.text) ?? part.value ?? part.thinking ?? part.reasoning ?? part.refusal ?? part.content;
  const type = asName(part.type) ?? "";
  if (part.thought === true || REASONING.test(type)) {
    return { kind: "reasoning", text: plainText(text ?? (asText(part.summary) === "[]" ? "" : part.summary)) };
  }
  if (TOOL_RESULT.test(type)) return toToolResult(part);
  if (TOOL_CALL.test(type)) return !text || part.name ? toToolCall(part) : { kind: "tool_call", text: asText(text) };
  return { kind: "message", text: attachmentMark(part) ?? (typeof text === "string" ? text : asText(part)) };
}

/** A2A has no standard for tools, so agents send their calls and results as data. */
function fromData(data: JsonObject): Part {
  if ("name" in data && ("args" in data || "arguments" in data)) return toToolCall(data);
  if ("name" in data && "response" in data) return toToolResult(data);
  return { kind: "message", text: asText(data) };
}

function toToolResult(result: JsonObject): Part {
  const { content, response, server_tool_call_response: served, output } = result;
  const value = content ?? response ?? served ?? result.result ?? untagged(output) ?? result.text ?? result.value;
  const callId = asName(result.tool_use_id ?? result.toolUseId ?? result.toolCallId ?? result.call_id ?? result.id);
  return { kind: "tool_result", text: plainText(value), tool: asName(result.name ?? result.toolName), callId };
}

/** The Vercel AI SDK tags a tool's output with its type, which is also its only sign of a failure. */
function untagged(output: unknown): unknown {
  if (!isObject(output) || !("value" in output)) return output;
  if (output.type === "error-text" || output.type === "error-json") return `Error: ${asText(output.value)}`;
  return output.type === "text" || output.type === "json" || output.type === "content" ? output.value : output;
}

/** An attachment's data may be megabytes of base64, and is not something that the speaker said. */
function attachmentMark(part: JsonObject): string | undefined {
  const { type } = part;
  if (part.inline_data || part.inlineData || part.file_data || part.fileData || isObject(part.file)) return "[file]";
  const bedrock = ["image", "video", "document"].find((key) => isObject(part[key]) && "source" in part[key]);
  if (bedrock) return `[${bedrock}]`;
  if (type === "blob" || type === "uri") return `[${asName(part.modality) ?? "file"}]`;
  const medium =
    typeof type === "string" && /^(?:input_|output_)?(image|audio|video|file|document)(?:_url)?$/.exec(type);
  return medium ? `[${medium[1]}]` : undefined;
}

function toToolCall(call: JsonObject): Part {
  const details = isObject(call.function) ? call.function : call;
  const tool = asName(details.name ?? details.toolName) ?? asName(call.function) ?? "tool";
  const input = details.arguments ?? details.args ?? details.input ?? details.server_tool_call ?? details.content;
  const text = `${tool}(${asText(input)})`;
  return {
    kind: "tool_call",
    text,
    tool,
    callId: asName(call.call_id ?? call.toolCallId ?? call.toolUseId ?? call.id),
  };
}

/** Content as one string, for a prompt or a tool's result. Data that is not a list of parts stays JSON. */
export function plainText(content: unknown): string {
  const isPart = (item: unknown) =>
    isObject(item) && (typeof (item.text ?? item.value) === "string" ? "type" in item : attachmentMark(item));
  if (!Array.isArray(content) || content.length === 0 || !content.every(isPart)) return asText(content);
  return content.map((part) => toPart(part).text).join("\n");
}

function asText(value: unknown): string {
  if (value == null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}
