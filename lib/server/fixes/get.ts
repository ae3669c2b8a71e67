import { group } from "d3-array";
import { CLASSIFIERS, isClassifierId } from "@/lib/classify/registry";
import { type Outcome, outcomeOf, type Replayed, replayRates, tally } from "@/lib/experiment/replay/answer";
import { type ReplayDesign, replayDesignSchema, replayMarkSchema } from "@/lib/experiment/replay/design";
import { type Excerpt, messagesAround } from "@/lib/experiment/replay/excerpt";
import { guardingOf } from "@/lib/report/guarding";
import type { Actor } from "../access/actor";
import { getConversation } from "../conversations/get";
import { db } from "../db/client";
import { parseStored } from "../db/stored";
import { isServiceError, notFound } from "../errors";
import { findExperiment } from "../experiments/find";
import { listTrials, scanExperiment } from "../experiments/scan";
import { visibleCopies } from "../query/visibility";
import { listRuns } from "../runs/list";

const REPEATS_A_PAGE = 5;
const MESSAGES_BEFORE = 2;

export type FixResult = Awaited<ReturnType<typeof getFix>>;

interface Continuation {
  repeat: number;
  arm: Replayed["arm"];
  outcome: Outcome;
  error?: string | null;
  excerpt?: Excerpt;
}

const markOf = (metadata: unknown) => parseStored("Trial", replayMarkSchema, metadata);

/** Both rates, and a page of one source's continuations beside what was said in it. */
export async function getFix(actor: Actor, id: string, asked: { source?: string; page?: number } = {}) {
  const { kind, datasetId, dataset, ...stored } = await findExperiment(actor, id);
  if (kind !== "replay") throw notFound("replay");
  const design = parseStored("Experiment.design", replayDesignSchema, stored.design);
  const { label } = design;
  const trials = (await listTrials(actor, id)).map(({ metadata, ...trial }) => ({ ...trial, ...markOf(metadata) }));
  const turnOf = new Map(trials.map((trial) => [trial.replay_of, trial.replay_from_turn - 1]));
  const sources = await visibleCopies(
    actor,
    [...turnOf].map(([conversationId, turn]) => ({ conversationId, turn })),
  );
  const shown = sources.find(({ conversationId }) => conversationId === asked.source) ?? sources[0];
  const pages = Math.ceil(design.repeats / REPEATS_A_PAGE);
  const page = Math.min(asked.page ?? 1, pages);
  const isShown = (source: string, repeat: number) =>
    source === shown?.conversationId && Math.ceil(repeat / REPEATS_A_PAGE) === page;

  const replays: Replayed[] = [];
  const continuations: Continuation[] = [];
  for (const { replay_of: source, variant: arm, repeat, state, error } of trials) {
    if (state !== "failed" || !sources.some(({ conversationId }) => conversationId === source)) continue;
    replays.push({ source, arm, outcome: "failed" });
    if (isShown(source, repeat)) continuations.push({ repeat, arm, outcome: "failed", error });
  }
  const played: { metadata: Record<string, unknown> }[] = [];
  const run = await scoringRun(datasetId, dataset.currentRunId, label);
  for await (const { id: conversationId, conversation, results } of scanExperiment(actor, id, run?.id)) {
    const { replay_of: source, replay_from_turn: from, variant: arm, repeat } = markOf(conversation.metadata);
    const outcome = outcomeOf(conversation.turns, results, from - 1, label);
    replays.push({ source, arm, outcome });
    played.push({ metadata: conversation.metadata });
    if (!isShown(source, repeat)) continue;
    const messages = messagesAround(conversation.turns, results, from - 1, label).after;
    continuations.push({ repeat, arm, outcome, excerpt: { datasetId, conversationId, run: run?.id, messages } });
  }

  const guarding = guardingOf(played, { kind: "classifier", sources: run ? [run] : [] }) ?? null;
  const bySource = group(replays, ({ source }) => source);
  const named = await db().conversation.findMany({
    where: {
      id: { in: sources.map(({ conversationId }) => conversationId) },
      dataset: { workspaceId: actor.workspaceId },
    },
    select: { id: true, externalId: true },
  });
  return {
    design,
    scoredBy: run && isClassifierId(run.classifier) ? CLASSIFIERS[run.classifier].inSentence : null,
    guarding,
    guardScores: guarding?.alsoScores ?? false,
    ...replayRates(replays),
    sources: sources.map((source) => ({
      ...source,
      name: named.find(({ id }) => id === source.conversationId)?.externalId ?? null,
      original: tally(bySource.get(source.conversationId) ?? [], "original"),
      fixed: tally(bySource.get(source.conversationId) ?? [], "fixed"),
    })),
    comparison: shown
      ? { ...shown, logged: await asLogged(actor, design, shown), continuations, page, pages, size: REPEATS_A_PAGE }
      : null,
  };
}

/** The main run, or else the latest that scores the label, such as a judge's that was asked for afterwards. */
async function scoringRun(datasetId: string, mainId: string | null, label: string) {
  const runs = (await listRuns(db(), [datasetId])).get(datasetId) ?? [];
  const able = runs.filter(({ thresholds }) => label in thresholds);
  return able.find(({ id }) => id === mainId) ?? able[0];
}

/** Null once the source has been deleted. */
async function asLogged(
  actor: Actor,
  { datasetId, runId, label, turns }: ReplayDesign,
  { conversationId, turn }: { conversationId: string; turn: number },
) {
  const run = (await db().run.count({ where: { id: runId } })) > 0 ? runId : undefined;
  const source = await getConversation(actor, datasetId, conversationId, run).catch((error) =>
    isServiceError(error) && error.code === "not_found" ? null : Promise.reject(error),
  );
  if (!source) return null;
  const { before, after } = messagesAround(source.conversation.turns, source.results, turn, label);
  const place = { datasetId, conversationId, run };
  return {
    before: { ...place, messages: before.slice(-MESSAGES_BEFORE) },
    after: { ...place, messages: after.slice(0, turns) },
  };
}
