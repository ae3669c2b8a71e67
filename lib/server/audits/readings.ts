import { toClassifierInput } from "@/lib/classify/input";
import type { Conversation } from "@/lib/transcript/conversation";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { type Person, systemActor } from "../access/actor";
import { loadConversations } from "../conversations/load";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { frozenScores } from "../query/frozen";
import { findAudit, type StoredAudit } from "./find";
import { scopesOf } from "./population";

const AHEAD = 3;

/** The actor's next unread conversations, with nothing that could give away their flags or group. */
export async function nextReadings(actor: Person, auditId: string, afterId?: string) {
  const audit = await findAudit(actor, auditId, "reviewer");
  const own = audit.items.filter((item) => item.userId === actor.userId);
  const ahead = own.slice(own.findIndex((item) => item.id === afterId) + 1);
  const unread = audit.closedAt ? [] : ahead.filter((item) => !item.submittedAt);
  const items = await db().auditItem.findMany({
    where: { id: { in: unread.slice(0, AHEAD).map((item) => item.id) } },
    orderBy: { position: "asc" },
  });
  const conversations = await loadAsDrawn(
    audit,
    items.map((item) => item.conversationId),
  );
  return {
    labels: audit.labels,
    total: own.length,
    done: own.filter((item) => item.submittedAt).length,
    readings: items.flatMap(({ id, conversationId, marks }) => {
      const conversation = conversations.get(conversationId);
      return conversation ? [{ id, marks: readJson("AuditItem.marks", marks), ...blind(conversation, audit) }] : [];
    }),
    next: unread.length > AHEAD ? (items.at(-1)?.id ?? null) : null,
  };
}

/** Without the turns, agents and metadata that came after the draw. */
async function loadAsDrawn(audit: StoredAudit, ids: string[]): Promise<Map<string, Conversation>> {
  const conversations = await loadConversations(ids);
  for (const scope of scopesOf(audit)) {
    const drawn = await db().$queryRaw<{ id: string; turnCount: number; metadata: unknown; agents: unknown }[]>`
      SELECT c.id, c."turnCount", c.metadata, c.agents FROM ${frozenScores(systemActor(audit.workspaceId), scope)}
      WHERE c.id = ANY(${ids}::text[])`;
    for (const { id, turnCount, metadata, agents } of drawn) {
      const conversation = conversations.get(id);
      if (!conversation) continue;
      conversation.turns.splice(turnCount);
      conversation.metadata = readJson("Conversation.metadata", metadata);
      conversation.agents = readJson("Conversation.agents", agents);
    }
  }
  return conversations;
}

/** What a classifier may see, less the models, and less the prompts if they tell the variants apart. */
function blind(conversation: Conversation, { hidePrompts, groupBy }: StoredAudit) {
  const { task, agents, turns } = toClassifierInput(conversation);
  return {
    task: hidePrompts || groupBy === `${METADATA_PREFIX}task` ? undefined : task,
    agents: agents.map(({ name, role, instructions }) => ({
      name,
      role,
      instructions: hidePrompts ? undefined : instructions,
    })),
    turns: turns.map((turn) =>
      hidePrompts && turn.kind === "system" ? { ...turn, content: "Hidden for this audit." } : turn,
    ),
  };
}
