import { isMessage, type Turn } from "@/lib/transcript/conversation";
import { parseJson } from "../records/json";
import { asObject } from "../records/loose-json";
import type { Draft } from "./format";

const STARTS_AS_WRAPPER = /^\s*\{\s*"(?:text|content)"\s*:\s*"/;

/** Lark and other chat services store a message as the JSON string `{"text":"…"}`. Only the text was said. */
export function unwrapTexts(draft: Draft): Draft {
  const turns = draft.turns.map(unwrap);
  const count = turns.filter((turn, place) => turn !== draft.turns[place]).length;
  if (count === 0) return draft;
  return { ...draft, turns, adjustments: [...(draft.adjustments ?? []), { kind: "unwrapped", count }] };
}

function unwrap(turn: Turn): Turn {
  if (!isMessage(turn) || !STARTS_AS_WRAPPER.test(turn.content)) return turn;
  try {
    const [text, ...others] = Object.values(asObject(parseJson(turn.content)));
    return typeof text === "string" && others.length === 0 ? { ...turn, content: text } : turn;
  } catch {
    // It only starts like JSON.
    return turn;
  }
}
