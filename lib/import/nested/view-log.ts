import { isMessage } from "@/lib/transcript/conversation";
import type { Draft, Finding, Format, FormatReader } from "../drafts/format";
import { isAssistant } from "../messages/chat";
import { findSpeaker } from "../messages/messages";
import { joinViews, MOST_PLAYERS } from "./views";

type Drafted = Extract<Finding, { type: "draft" }>;

/** Joins neighbouring records that each name a player and hold that player's view of one chat. */
export function joiningViews(format: Format): Format {
  return { ...format, open: () => viewLog(format.open()) };
}

function viewLog(reader: FormatReader): FormatReader {
  let held = new Map<string, Drafted>();

  function release(): Drafted[] {
    const views = [...held.values()];
    const joined = joinViews(new Map([...held].map(([player, { draft }]) => [player, draft])));
    held = new Map();
    const [first] = views;
    if (!joined || !first) return views;
    const isShared = ([key, value]: [string, unknown]) =>
      views.every(({ draft }) => JSON.stringify(draft.metadata[key]) === JSON.stringify(value));
    const metadata = Object.fromEntries(Object.entries(first.draft.metadata).filter(isShared));
    return [{ ...first, draft: { ...joined, id: first.draft.id, metadata } }];
  }

  /** A crowd is never joined, so it is enough to hold one more view than a chat can have. */
  function* overflow(): Generator<Drafted> {
    for (const [player, view] of held) {
      if (held.size <= MOST_PLAYERS + 1) return;
      held.delete(player);
      yield view;
    }
  }

  function* pass(findings: Iterable<Finding>): Generator<Finding> {
    for (const found of findings) {
      const player = found.type === "draft" ? findSpeaker(found.draft.metadata)?.value : undefined;
      const isView = found.type === "draft" && player !== undefined;
      const belongs = isView && !held.has(player) && [...held.values()].some(({ draft }) => hears(found.draft, draft));
      if (held.size > 0 && !belongs) yield* release();
      if (isView) held.set(player, found);
      else yield found;
      yield* overflow();
    }
  }

  return {
    add: (record) => pass(reader.add(record)),
    *finish() {
      yield* pass(reader.finish());
      yield* release();
    },
  };
}

/** Whether one of the first things that `other` said reached `listener`. */
function hears(listener: Draft, other: Draft): boolean {
  const said = other.turns.filter((turn) => isMessage(turn) && isAssistant(turn.speaker) && turn.content).slice(0, 3);
  const heard = listener.turns.filter(({ speaker }) => !isAssistant(speaker));
  return said.some(({ content }) => heard.some((turn) => turn.content.includes(content.trim())));
}
