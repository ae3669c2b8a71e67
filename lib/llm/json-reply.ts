import { z } from "zod";
import { clip } from "@/lib/display";
import type { ChatRequest } from "./dialect";
import { withoutReasoning } from "./reasoning";

const FENCED = /^```(?:json)?(.*)```$/is;
const STRING_OR_KEY = /"(?:[^"\\]|\\.)*"\s*:?/g;

export function replyFormat(name: string, schema: z.ZodType): ChatRequest["response_format"] {
  const { $schema: _, ...json } = z.toJSONSchema(schema);
  return { type: "json_schema", json_schema: { name, strict: true, schema: json } };
}

/** A model that calls a tool has not given its answer yet, whatever it wrote beside the call. */
export function answerIn({ content, tool_calls }: { content: string | null; tool_calls?: unknown[] }): string {
  if (tool_calls?.length) throw new Error("The reply calls a tool instead of answering.");
  return content ?? "";
}

/** Takes the JSON out of whatever words surround it. */
export function parseReply<Schema extends z.ZodType>(content: string | null, schema: Schema): z.output<Schema> {
  const text = withoutReasoning(content).trim();
  return checkShape(parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1), text), schema);
}

/** For an answer that other words could take back. It may be fenced or follow reasoning, and must otherwise stand alone. */
export function parseWholeReply<Schema extends z.ZodType>(content: string | null, schema: Schema): z.output<Schema> {
  const text = withoutReasoning(content).trim();
  if (!text && content?.trim()) throw new Error("The reply holds reasoning and no answer.");
  const json = FENCED.exec(text)?.[1] ?? text;
  const value = parseJson(json, text);
  // JSON.parse keeps only the last of two keys with one name.
  if (countKeys(json) > countKeys(JSON.stringify(value))) throw new Error("The reply gives the same key twice.");
  return checkShape(value, schema);
}

function parseJson(json: string, reply: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new Error(reply ? `The reply is not JSON alone: ${clip(reply, 200)}` : "The reply is empty.");
  }
}

function countKeys(json: string): number {
  return (json.match(STRING_OR_KEY) ?? []).filter((token) => token.endsWith(":")).length;
}

function checkShape<Schema extends z.ZodType>(value: unknown, schema: Schema): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  throw new Error(
    `The reply has the wrong shape, at ${error.issues[0]?.path.join(".") || "its top"}: ${error.issues[0]?.message}`,
  );
}
