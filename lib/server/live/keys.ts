import { createHash } from "node:crypto";
import type { KeyedTurn } from "../conversations/insert";

/** A lone turn of up to this length, such as "Yes", is more likely said again than sent again. */
const SHORT_CHARACTERS = 40;

export interface Keyed {
  turns: (KeyedTurn & { key: string })[];
  /** Where a stored turn with one of these keys shows that the turn was sent before. */
  knownAt: "anywhere" | "end" | "nowhere";
}

/**
 * Gives each turn of a request a key. One with a time is known by that and its text. One with neither is known by its
 * request, if another turn tells that request from all others. If none does, the same words may truly have been said
 * again, so only a copy of the conversation's latest request is taken for a retry.
 */
export function withKeys(turns: KeyedTurn[]): Keyed {
  const request = turns.some(({ key, time }) => !key && !time) ? digest(turns) : "";
  const seen = new Map<string, number>();
  const keyOf = ({ key, time, speaker, kind = "message", content }: KeyedTurn) => {
    if (key) return key;
    const stem = time ? digest([time, speaker, kind, content]) : request;
    const count = (seen.get(stem) ?? 0) + 1;
    seen.set(stem, count);
    return `~${stem}.${count}`;
  };
  return { turns: turns.map((turn) => ({ ...turn, key: keyOf(turn) })), knownAt: knownAt(turns) };
}

function knownAt(turns: KeyedTurn[]): Keyed["knownAt"] {
  if (turns.some(({ key, time }) => key || time)) return "anywhere";
  return turns.length === 1 && turns.every(({ content }) => content.length <= SHORT_CHARACTERS) ? "nowhere" : "end";
}

/** Those that a conversation lacks, given its keys and that of its last turn. */
export function unsent({ turns, knownAt }: Keyed, keys: ReadonlySet<string>, lastKey: string | null): Keyed["turns"] {
  if (knownAt === "nowhere") return turns;
  if (knownAt === "end") return turns.at(-1)?.key === lastKey ? [] : turns;
  const taken = new Set<string>();
  return turns.filter(({ key }) => !keys.has(key) && !taken.has(key) && taken.add(key));
}

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 22);
}
