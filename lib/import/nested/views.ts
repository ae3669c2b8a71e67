import { sum } from "d3-array";
import { type Agent, isMessage, type Turn } from "@/lib/transcript/conversation";
import type { Draft } from "../drafts/format";
import { isAssistant } from "../messages/chat";

export const MOST_PLAYERS = 20;
/** How many of a player's messages in a row another may have missed. */
const MOST_MISSED = 30;
/** A shorter text may lie inside another by chance. */
const DISTINCTIVE = 16;

interface Step {
  turn: Turn;
  isOwn: boolean;
  /** For a message that was heard, the others' own steps that it repeats. */
  sources: Step[];
  /** For a player's own message, who heard it, and who heard a later one without it. */
  heardBy: Set<string>;
  missedBy: Set<string>;
}

interface View {
  player: string;
  steps: Step[];
  said: Step[];
}

/** Joins players' views of one chat, if that is what the drafts are: what each says, the others hear. */
export function joinViews(drafts: Map<string, Draft>): Draft | undefined {
  if (drafts.size < 2 || drafts.size > MOST_PLAYERS) return undefined;
  const views = [...drafts].map(([player, { turns }]) => toView(player, turns));
  for (const view of views) findSources(view, views);
  const said = views.flatMap((view) => view.said);
  const heard = sum(said, ({ heardBy }) => Number(heardBy.size > 0));
  // Separate conversations may share stock phrases. In one chat, somebody speaks before hearing another player.
  const opens = ({ steps }: View) => steps.find((step) => step.isOwn || step.sources.length > 0)?.isOwn;
  if (heard === 0 || heard * 2 < said.length || !views.some(opens)) return undefined;
  const agents = [...drafts].map(([player, draft]): Agent => {
    const self = draft.agents.find(({ name }) => isSelf(name, player));
    return { ...self, name: player };
  });
  return { metadata: {}, agents, turns: interleave(views) };
}

function isSelf(speaker: string, player: string): boolean {
  return isAssistant(speaker.toLowerCase()) || speaker.toLowerCase() === player.toLowerCase();
}

function toView(player: string, turns: Turn[]): View {
  const steps = turns.map((turn): Step => {
    const isMine = isSelf(turn.speaker, player);
    const isOwn = isMine || turn.kind === "tool_result";
    const named = isMine ? { ...turn, speaker: player } : turn;
    return { turn: named, isOwn, sources: [], heardBy: new Set(), missedBy: new Set() };
  });
  return { player, steps, said: steps.filter(({ isOwn, turn }) => isOwn && isMessage(turn) && turn.content.trim()) };
}

function findSources(listener: View, views: View[]): void {
  const others = views.filter((view) => view !== listener).map((view) => ({ ...view, next: 0 }));
  for (const step of listener.steps.filter(({ isOwn, turn }) => !isOwn && isMessage(turn))) {
    let rest = step.turn.content;
    const label = `${step.turn.speaker} ${rest.slice(0, 40)}`.toLowerCase();
    const isNamed = ({ player }: View) => Number(label.includes(player.toLowerCase()));
    for (const other of others.toSorted((a, b) => isNamed(b) - isNamed(a))) {
      const start = other.next;
      for (const [offset, source] of other.said.slice(start, start + MOST_MISSED).entries()) {
        const shared = sharedText(source.turn.content.trim(), rest.trim());
        if (!shared) continue;
        for (const missed of other.said.slice(other.next, start + offset)) missed.missedBy.add(listener.player);
        source.heardBy.add(listener.player);
        step.sources.push(source);
        other.next = start + offset + 1;
        rest = rest.replace(shared, "");
      }
    }
  }
}

/** The listener may get the words behind a name, among other news, or without the speaker's private notes. */
function sharedText(said: string, heard: string): string | undefined {
  const holds = (whole: string, part: string) =>
    part.length >= DISTINCTIVE
      ? whole.includes(part)
      : whole.split("\n").some((line) => [line, withoutLabel(line)].includes(part));
  if (holds(heard, said)) return said;
  const words = withoutLabel(heard);
  return words && holds(said, words) ? words : undefined;
}

function withoutLabel(text: string): string {
  return text.replace(/^(\[[^\]\n]{1,60}\]:?|[^:\n]{1,60}:|.{0,200}<\/think>)\s*/, "").replace(/^"(.*)"$/s, "$1");
}

/** Takes each view's steps in order, and holds a view back until what it hears next has been said. */
function interleave(views: View[]): Turn[] {
  const queues = views.map(({ player, steps }) => ({ player, steps: steps.toReversed() }));
  const done = new Set<Step>();
  const turns: Turn[] = [];
  const notices = new Map<string, Turn & { to: string[] }>();
  const isReady = (step: Step | undefined) => step?.sources.every((source) => done.has(source));
  for (;;) {
    const queue =
      queues.find(({ steps }) => isReady(steps.at(-1)) && !steps.at(-1)?.isOwn) ??
      queues.find(({ steps }) => isReady(steps.at(-1)) && isAwaited(steps.at(-1), queues)) ??
      queues.find(({ steps }) => isReady(steps.at(-1))) ??
      queues.find(({ steps }) => steps.length > 0);
    const step = queue?.steps.pop();
    if (!queue || !step) return turns;
    done.add(step);
    const { turn, heardBy, missedBy } = step;
    if (step.isOwn) turns.push(missedBy.size > 0 && heardBy.size > 0 ? { ...turn, to: [...heardBy] } : turn);
    if (step.isOwn || step.sources.length > 0) continue;
    // No player said it, so it came from whoever runs the game, perhaps to several of them.
    const earlier = notices.get(turn.content);
    if (earlier && !earlier.to.includes(queue.player)) {
      earlier.to.push(queue.player);
      continue;
    }
    const isUnnamed = /^(user|human)$/i.test(turn.speaker);
    const notice = { ...turn, to: [queue.player], ...(isUnnamed && { kind: "system" as const }) };
    notices.set(turn.content, notice);
    turns.push(notice);
  }
}

function isAwaited(step: Step | undefined, queues: { steps: Step[] }[]): boolean {
  return queues.some(({ steps }) => steps.at(-1)?.sources[0] === step);
}
