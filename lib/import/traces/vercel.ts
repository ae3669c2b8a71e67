import { peeled } from "../records/embedded";
import { asName } from "../records/fields";
import type { JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";

/** The kind of a Vercel AI SDK span, in OpenInference's words. `ai.generateText` wraps one `doGenerate` a step. */
export function vercelType(name: string, attributes: JsonObject): string | undefined {
  const operation = asName(attributes["ai.operationId"]) ?? name;
  if (!operation.startsWith("ai.")) return undefined;
  if (operation.startsWith("ai.toolCall")) return "tool";
  if (/^ai\.(embed|rerank)/.test(operation)) return "embedding";
  if (/\.do(Generate|Stream)$/.test(operation)) return "llm";
  return /^ai\.(generate|stream)(Text|Object)$/.test(operation) ? "chain" : undefined;
}

export function vercelInput(attributes: JsonObject): unknown {
  const prompt = attributes["ai.prompt.messages"] ?? attributes["ai.prompt"];
  const { system, prompt: request } = asObject(peeled(prompt));
  return Array.isArray(request) ? { system, messages: request } : prompt;
}

export function vercelOutput(attributes: JsonObject): unknown {
  // Before version 4 these were `ai.result.*`.
  const field = (name: string) => attributes[`ai.response.${name}`] ?? attributes[`ai.result.${name}`];
  const content = field("text") || field("object");
  const calls = asObjects(peeled(field("toolCalls")));
  if (!content && calls.length === 0) return undefined;
  return [{ role: "assistant", content: content ?? "", reasoning: field("reasoning"), tool_calls: calls }];
}
