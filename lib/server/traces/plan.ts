import { BadRecordError } from "@/lib/import/errors";
import { conversationParts } from "@/lib/import/traces/assemble";
import { NoMessagesError } from "@/lib/import/traces/left-out";
import { threadsIn } from "@/lib/import/traces/threads";
import { type LoadParts, type Member, nameOf, replayConversation } from "@/lib/otlp/conversation";
import type { Conversation } from "@/lib/transcript/conversation";
import { db } from "../db/client";
import type { TraceLoader } from "./load";
import type { DueTrace, Look } from "./look";

/** What a conversation's traces now give. */
export interface Plan {
  name: string;
  conversation?: Conversation;
  /** As JSON, or empty for none. Undefined if the stored one stands. */
  checkpoint?: string;
  problem?: string;
  /** Its traces hold no messages any more, or have all left it. */
  isEmpty?: boolean;
  /** Where a trace that left it went. */
  movedTo?: string;
}

/** Replays each conversation that a settled trace joins, changes or leaves, or that a trace expires from. */
export async function planConversations(datasetId: string, settled: Look[], expired: DueTrace[], loader: TraceLoader) {
  const touched = settled.flatMap(({ before, conversations }) => [...before, ...conversations]);
  const names = [...new Set([...touched, ...expired.flatMap(({ conversations }) => conversations)])];
  if (names.length === 0) return [];
  const others = await db().trace.findMany({
    where: { datasetId, conversations: { hasSome: names }, id: { notIn: settled.map(({ id }) => id) } },
    select: { id: true, itemsRead: true, bytes: true, conversations: true },
  });
  const stored = await db().tracedConversation.findMany({
    where: { datasetId, name: { in: names } },
    select: { name: true, checkpoint: true },
  });
  const checkpoints = new Map(stored.map(({ name, checkpoint }) => [name, checkpoint]));
  const expiring = new Set(expired.map(({ id }) => id));
  const plans: Plan[] = [];
  for (const name of names) {
    const isIn = ({ conversations }: { conversations: string[] }) => conversations.includes(name);
    const fresh = settled.filter(isIn);
    const older = others
      .filter(isIn)
      .map((row) => ({ ...row, items: row.itemsRead, isExpiring: expiring.has(row.id) }));
    const replay = (members: Member[]) => planOf(name, members, checkpoints.get(name), partsFor(name, loader));
    // Where there are no turns yet, older traces are read only once a new one has some to give.
    const first = checkpoints.has(name) ? undefined : await replay(fresh);
    const plan = first && (!first.conversation || older.length === 0) ? first : await replay([...older, ...fresh]);
    const left = settled.find((look) => look.before.includes(name) && !isIn(look));
    plans.push({ ...plan, movedTo: left?.conversations[0] });
  }
  return plans;
}

async function planOf(
  name: string,
  members: Member[],
  saved: string | null | undefined,
  load: LoadParts,
): Promise<Plan> {
  const earlier = saved ? JSON.parse(saved) : undefined;
  try {
    const { conversation, checkpoint } = await replayConversation(name, members, earlier, load);
    if (checkpoint === earlier) return { name, conversation };
    return { name, conversation, checkpoint: checkpoint ? JSON.stringify(checkpoint) : "" };
  } catch (error) {
    if (!(error instanceof BadRecordError)) throw error;
    return { name, problem: error.message, isEmpty: error instanceof NoMessagesError };
  }
}

function partsFor(name: string, loader: TraceLoader): LoadParts {
  return async (members) =>
    (await loader.load(members)).flatMap(({ trace, ...member }) => {
      if (!("spans" in trace)) return [];
      const own = [...threadsIn(trace.spans)].filter((thread) => nameOf(thread) === name);
      const parts = conversationParts([trace], own).filter(({ id }) => nameOf(id) === name);
      return parts.map((part) => ({ ...member, trace: part }));
    });
}
