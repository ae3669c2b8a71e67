import { asName, findField, omit, TEXT } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { fromAgentChat, isAgentChatMessage } from "./providers/agentchat";
import { fromChatGpt, isChatGptMessage } from "./providers/chatgpt";
import { fromDotNet, isDotNetMessage } from "./providers/dotnet";
import { fromLangChain, isLangChainMessage } from "./providers/langchain";
import { fromPydantic, isPydanticMessage } from "./providers/pydantic-ai";
import { fromResponses, isResponsesItem } from "./providers/responses";

const STYLE =
  /^(bold|italic|underline|strikethrough|spoiler|code|pre|blockquote|(text_)?link|mention(_name)?|(hash|cash)tag|bot_command|email|phone|bank_card|custom_emoji)$/;

/** Rewrites any provider's message as chat messages: none for a copy, several for a batch of tool results. */
export function toChatRecords(value: unknown): unknown[] {
  if (isPair(value)) return [{ role: value[0], content: value[1] }];
  if (!isObject(value)) return [value];
  if (isLangChainMessage(value)) return fromLangChain(value);
  if (isAgentChatMessage(value)) return fromAgentChat(value);
  if (isResponsesItem(value)) return fromResponses(value);
  if (isPydanticMessage(value)) return fromPydantic(value);
  if (isChatGptMessage(value)) return fromChatGpt(value);
  if (isDotNetMessage(value)) return fromDotNet(value);
  if (hasContents(value)) return [{ ...omit(value, ["contents"]), content: value.contents }];
  if (value.isThought === true) return [{ ...value, kind: "reasoning" }];
  if (isStyledText(value.text)) return [{ ...value, text: value.text.map(wordsOfRun).join("") }];
  if (Array.isArray(value.tool_responses) && value.tool_responses.length > 0) return value.tool_responses;
  if (isObject(value.message) && "role" in value.message && ("finish_reason" in value || "index" in value)) {
    return [value.message];
  }
  if (Array.isArray(value.parts) && value.content == null) {
    const role = asName(value.role)?.replace(/^ROLE_\w+/, (name) => name.slice(5).toLowerCase());
    return [{ ...omit(value, ["parts"]), role: role ?? "user", content: value.parts }];
  }
  if (Array.isArray(value.blocks) && "role" in value && !findField(value, TEXT, asName) && value.content == null) {
    return [{ ...omit(value, ["blocks"]), content: value.blocks }];
  }
  return [value];
}

export function isProviderMessage(value: JsonObject): boolean {
  const hasParts = Array.isArray(value.parts) && "role" in value;
  return (
    hasParts ||
    [isLangChainMessage, isAgentChatMessage, isResponsesItem, isPydanticMessage, isDotNetMessage, hasContents].some(
      (is) => is(value),
    )
  );
}

/** Microsoft's Agent Framework keeps a message's parts under `contents`. */
function hasContents({ role, content, contents }: JsonObject): boolean {
  const isPart = (part: unknown) => isObject(part) && "type" in part && !("role" in part);
  return typeof role === "string" && content === undefined && Array.isArray(contents) && contents.every(isPart);
}

/** Telegram splits a text wherever its style changes, even inside a word. */
function isStyledText(text: unknown): text is unknown[] {
  const isStyled = (run: unknown) => isObject(run) && typeof run.type === "string" && STYLE.test(run.type);
  return Array.isArray(text) && text.some(isStyled) && text.every((run) => typeof wordsOfRun(run) === "string");
}

function wordsOfRun(run: unknown): unknown {
  return isObject(run) ? run.text : run;
}

function isPair(value: unknown): value is [string, string] {
  return Array.isArray(value) && value.length === 2 && value.every((item) => typeof item === "string");
}
