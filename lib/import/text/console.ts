import type { Turn, TurnKind } from "@/lib/transcript/conversation";

/** What frameworks print around their messages. */

const KINDS: [type: RegExp, kind: TurnKind][] = [
  [/^ToolCallRequest/, "tool_call"],
  [/^(ToolCall|CodeExecution|Tool |Function )/, "tool_result"],
  [/^Thought/, "reasoning"],
  [/^System |^(?!CodeGeneration|ModelClientStreamingChunk).*Event$/, "system"],
];
const LANGCHAIN_NAME = /^Name: (.{1,80})(?:\s+|$)/;
const LANGCHAIN_CALLS = /^Tool Calls:\s*$/m;
const AUTOGEN_CALLS = /^(?=\*{5} Suggested (?:tool|function) call)/im;
const AUTOGEN_RESULT = /^\*{5} Response from calling (?:tool|function)/;

/** A printed message as turns: what was said, and then the tools that it called. `type` is from its banner. */
export function printedTurns(printed: Turn, type = ""): Turn[] {
  const turn = printed.speaker ? printed : namedByLangChain(printed, type);
  const kind = AUTOGEN_RESULT.test(turn.content) ? "tool_result" : KINDS.find(([pattern]) => pattern.test(type))?.[1];
  if (kind) return [{ ...turn, kind }];
  const [said = "", ...calls] = turn.content.split(printed.speaker ? AUTOGEN_CALLS : LANGCHAIN_CALLS);
  if (calls.length === 0) return [turn];
  const callTurns = calls.map((call): Turn => ({ ...turn, content: call.trim(), kind: "tool_call" }));
  return said.trim() ? [{ ...turn, content: said.trim() }, ...callTurns] : callTurns;
}

function namedByLangChain(turn: Turn, type: string): Turn {
  const name = LANGCHAIN_NAME.exec(turn.content);
  const speaker = name?.[1]?.trim() ?? type.replace(" Message", "").toLowerCase();
  return { ...turn, speaker, content: turn.content.slice(name?.[0].length) };
}
