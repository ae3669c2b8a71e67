import { LRUCache } from "lru-cache";
import { attempt } from "@/lib/classify/attempt";
import type { ClassifierInput, TurnResult } from "@/lib/classify/contract";
import { toClassifierInput } from "@/lib/classify/input";
import { loadClassifier, loadReaderOf } from "@/lib/classify/registry/load";
import { createRestScorer } from "@/lib/classify/taught/score-rest";
import { createScorer } from "@/lib/classify/tuned/apply";
import { mismatchOf, type Tuned } from "@/lib/classify/tuned/file";
import type { Reader, Reading } from "@/lib/classify/tuned/reader";
import { errorMessage } from "@/lib/error-message";
import type { Conversation } from "@/lib/transcript/conversation";
import { db, sql } from "../db/client";
import { readJson } from "../db/stored";
import { isBase } from "../vectors/bases";
import { loadReadings, storeReadings } from "../vectors/store";
import type { PreparedRun } from "./batches";
import type { Outcome } from "./store-results";
import { isQueued } from "./waiting";

/** Scores a batch, one conversation at a time. */
export type Scorer = (
  ids: string[],
  batch: AsyncIterable<[string, Conversation]> | Map<string, Conversation>,
) => Promise<Outcome[]>;

type Rescore = (input: ClassifierInput, reading: Reading) => TurnResult[];

const tunedScorers = new LRUCache<string, Scorer>({ max: 8 });

/** Undefined if this worker's classifier is not the one that the run began with. */
export async function scorerOf(run: PreparedRun): Promise<Scorer | undefined> {
  if (run.classifier === "tuned") return tunedScorers.get(run.id) ?? tunedScorer(run);
  const classifier = await loadClassifier(run.classifier);
  if (classifier.id !== run.classifier || classifier.version !== run.version) return undefined;
  if (isBase(run.classifier)) return scoreReadings(run, await loadReaderOf(run.classifier));
  return async (_, batch) => {
    const outcomes: Outcome[] = [];
    for await (const [id, conversation] of batch)
      outcomes.push({ id, conversation, ...(await attempt(classifier, conversation, run.profile)) });
    return outcomes;
  };
}

/** For what a judge that taught did not read. Undefined as above. */
export async function restScorerOf(run: PreparedRun): Promise<Scorer | undefined> {
  const known = tunedScorers.get(run.id);
  if (known) return known;
  const { thresholds } = await db().run.findUniqueOrThrow({ where: { id: run.id }, select: { thresholds: true } });
  return tunedScorer(run, (tuned) =>
    createRestScorer(tuned, Object.keys(readJson("Run.thresholds", thresholds) ?? {})),
  );
}

async function tunedScorer(
  run: PreparedRun,
  create: (tuned: Tuned) => Rescore = createScorer,
): Promise<Scorer | undefined> {
  const tuned = readJson("TunedVersion.profile", run.profile);
  const reader = await loadReaderOf(tuned.basis.classifier);
  if (mismatchOf(tuned, reader.basis)) return undefined;
  const scorer = scoreReadings(run, reader, create(tuned));
  tunedScorers.set(run.id, scorer);
  return scorer;
}

/** Keeps the vectors of whatever it reads. It reads only the turns since those that it kept, and with `rescore` maybe none. */
function scoreReadings({ id: runId }: PreparedRun, reader: Reader, rescore?: Rescore): Scorer {
  return async (ids, batch) => {
    const kept = await loadReadings(reader.basis, ids, { onlyGrown: !rescore });
    const fresh = new Map<string, Reading>();
    const outcomes: Outcome[] = [];
    for await (const [id, conversation] of batch) {
      try {
        const input = toClassifierInput(conversation);
        const earlier = kept.get(id);
        const gained = input.turns.length - (earlier?.results.length ?? 0);
        const reading = rescore && earlier && gained === 0 ? earlier : await reader.read(input, earlier);
        if (reading !== earlier && gained >= 0) fresh.set(id, reading);
        outcomes.push({ id, conversation, results: rescore?.(input, reading) ?? reading.results });
      } catch (error) {
        outcomes.push({ id, error: errorMessage(error) });
      }
    }
    const stillWaits = sql`(SELECT state = 'pending' OR ${isQueued} FROM "Result" WHERE "runId" = ${runId} AND "conversationId" = reading.id)`;
    await storeReadings(reader.basis, fresh, stillWaits);
    return outcomes;
  };
}
