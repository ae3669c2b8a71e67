import { continues, type Heading, keepsHeading, markOf, notStored } from "@/lib/otlp/reconcile";
import type { Conversation } from "@/lib/transcript/conversation";
import type { Transaction } from "../db/client";
import { isServiceError } from "../errors";
import { appendAll } from "../live/store";
import type { Plan } from "./plan";
import { deleteIfUntouched, findStored, SPAN_KEY, type Stored } from "./stored";

type Filled = Plan & { conversation: Conversation };

/**
 * Brings conversations into line with their traces, and says by name why any got no turns. One that only goes on is
 * extended. One that has changed is made anew, unless that would lose something: then it only gains what it lacks.
 */
export async function applyPlans(
  tx: Transaction,
  datasetId: string,
  plans: Plan[],
): Promise<Map<string, string | undefined>> {
  const problems = new Map(plans.map(({ name, problem }) => [name, problem]));
  if (plans.length === 0) return problems;
  const stored = await findStored(tx, datasetId, [...problems.keys()]);
  const emptied = plans.filter(({ name, isEmpty }) => isEmpty && stored.get(name)?.heading);
  await discard(tx, datasetId, emptied, stored);
  for (const plan of emptied) await follow(tx, datasetId, plan, stored);
  const filled = await withoutMoved(tx, datasetId, plans);
  const changed = filled.filter((plan) => !goesOn(stored.get(plan.name), plan.conversation));
  await discard(tx, datasetId, changed, stored);

  const steps = filled.map((plan) => {
    const marks = stored.get(plan.name)?.marks ?? [];
    const isOutdated = changed.includes(plan) && stored.has(plan.name);
    const { turns } = plan.conversation;
    return { ...plan, marks, isOutdated, fresh: isOutdated ? notStored(marks, turns) : turns.slice(marks.length) };
  });
  const additions = steps.map(({ name, conversation: { agents, metadata }, marks, fresh }) => {
    const turns = fresh.map((turn, offset) => ({ ...turn, key: `${SPAN_KEY}${marks.length + offset}` }));
    return { conversation: name, agents, metadata, turns };
  });
  const outcomes = await appendAll(tx, datasetId, additions);
  const rows = steps.flatMap(
    ({ name, conversation: { agents, metadata }, marks, fresh, checkpoint, isOutdated }, place) => {
      const outcome = outcomes[place];
      if (isServiceError(outcome)) problems.set(name, outcome.message);
      if (!outcome || isServiceError(outcome)) return [];
      const heading = JSON.stringify({ agents, metadata });
      return { id: outcome.id, name, marks: [...marks, ...fresh.map(markOf)], heading, checkpoint, isOutdated };
    },
  );
  await tx.$executeRaw`
    INSERT INTO "TracedConversation" AS t ("datasetId", "conversationId", name, marks, heading, checkpoint, "isOutdated")
    SELECT ${datasetId}, * FROM json_to_recordset(${JSON.stringify(rows)}::json)
      AS row(id text, name text, marks text[], heading text, checkpoint text, "isOutdated" boolean)
    ON CONFLICT ("datasetId", name) DO UPDATE SET "conversationId" = excluded."conversationId", marks = excluded.marks,
      heading = excluded.heading, checkpoint = coalesce(excluded.checkpoint, t.checkpoint), "isOutdated" = excluded."isOutdated"`;
  return problems;
}

function goesOn(stored: Stored | undefined, conversation: Conversation): boolean {
  if (!stored) return true;
  const heading: Heading | undefined = stored.heading ? JSON.parse(stored.heading) : undefined;
  return continues(stored.marks, conversation.turns) && (!heading || keepsHeading(heading, conversation));
}

/** Takes out of `stored` those that could be deleted. A checkpoint that still stands passes to its plan. */
async function discard(tx: Transaction, datasetId: string, plans: Plan[], stored: Map<string, Stored>): Promise<void> {
  if (plans.length === 0) return;
  const ids = plans.flatMap(({ name }) => stored.get(name)?.id ?? []);
  const saved = await tx.tracedConversation.findMany({
    where: { conversationId: { in: ids } },
    select: { name: true, checkpoint: true },
  });
  const deleted = await deleteIfUntouched(tx, datasetId, ids);
  for (const plan of plans) {
    if (!deleted.has(stored.get(plan.name)?.id ?? "")) continue;
    stored.delete(plan.name);
    plan.checkpoint ??= saved.find(({ name }) => name === plan.name)?.checkpoint ?? undefined;
  }
}

/** A conversation that must stay takes the name that its traces now give it, if that name is free. */
async function follow(tx: Transaction, datasetId: string, { name, movedTo }: Plan, stored: Map<string, Stored>) {
  const kept = stored.get(name);
  if (!kept || !movedTo) return;
  const where = { datasetId_name: { datasetId, name } };
  if (stored.has(movedTo)) {
    await tx.tracedConversation.update({ where, data: { movedTo, isOutdated: true }, select: { name: true } });
    return;
  }
  await tx.tracedConversation.update({ where, data: { name: movedTo, checkpoint: null }, select: { name: true } });
  await tx.conversation.update({ where: { id: kept.id }, data: { externalId: movedTo }, select: { id: true } });
  stored.delete(name);
  stored.set(movedTo, { ...kept, name: movedTo });
}

/** Leaves out turns that had to stay in the conversation where they were first put, so that each is stored once. */
async function withoutMoved(tx: Transaction, datasetId: string, plans: Plan[]): Promise<Filled[]> {
  const moved = await tx.tracedConversation.findMany({
    where: { datasetId, movedTo: { in: plans.map(({ name }) => name) } },
    select: { movedTo: true, marks: true },
  });
  return plans.flatMap(({ conversation, ...plan }) => {
    if (!conversation) return [];
    const marks = moved.filter(({ movedTo }) => movedTo === plan.name).flatMap((row) => row.marks);
    const turns = marks.length > 0 ? notStored(marks, conversation.turns) : conversation.turns;
    return turns.length > 0 ? { ...plan, conversation: { ...conversation, turns } } : [];
  });
}
