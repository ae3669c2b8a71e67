import { classifyWith, thresholdsOf } from "../builtin";
import { Trends } from "../builtin/features";
import { loadModel, type Model } from "../builtin/model";
import type { Observation } from "../builtin/observe";
import type { ClassifierInput, ScoredTurn, TurnResult } from "../contract";
import type { Basis } from "./basis";
import { describeTurn } from "./describe";
import { digestOf } from "./digest";
import { logit } from "./odds";
import { type ConversationVectors, packVectors, unpackVectors, VECTOR_FORMAT } from "./vector";

/** What one pass of the networks gives. With both parts kept, any tuned classifier scores it again with no network. */
export interface Reading {
  /** Exactly what the built-in classifier returns. */
  results: TurnResult[];
  /** The vectors of its scored turns, packed for storage: about 1 kB a turn. */
  vectors: Uint8Array<ArrayBuffer>;
}

export interface Reader {
  basis: Basis;
  /**
   * Given an `earlier` reading of the same conversation, it reads only the turns since. The answer is always the whole
   * reading, exactly as one pass gives it: if a role, the task or an old turn has changed, it starts from the first turn.
   */
  read(conversation: ClassifierInput, earlier?: Reading): Promise<Reading>;
}

/** Where the encoder's runtime cannot load, this is the fast reader, and its basis says so. */
export async function loadReader({ fast = false }: { fast?: boolean } = {}): Promise<Reader> {
  return createReader(await loadModel(fast));
}

export function createReader(model: Model): Reader {
  const classifier = model.hasEncoder ? "builtin" : "builtin-fast";
  const { version } = model;
  const thresholds = thresholdsOf(model);
  const labels = Object.keys(thresholds).sort();
  const space = `${classifier} ${version} ${VECTOR_FORMAT}`;
  return {
    basis: { classifier, version, space, thresholds },
    async read(conversation, earlier) {
      const vectors = (earlier && resumable(earlier, conversation, space)) ?? { widths: [], turns: [] };
      const start = { turn: vectors.bookmark?.turns ?? 0, trends: new Trends(vectors.bookmark?.trends) };
      const keepVector = (observation: Observation, { scores }: ScoredTurn) => {
        const odds = labels.map((label) => logit(scores[label] ?? 0));
        const { vector, widths } = describeTurn(observation, vectors.turns.at(-1), odds);
        vectors.turns.push(vector);
        vectors.widths = widths;
      };
      const fresh = await classifyWith(model, conversation, keepVector, start);
      const turns = fresh.length;
      const bookmark = { turns, digest: digestOf(conversation, turns, space), trends: start.trends.save() };
      return {
        results: fresh.map((result, turn) => (turn < start.turn ? (earlier?.results[turn] ?? null) : result)),
        vectors: packVectors({ ...vectors, bookmark }),
      };
    },
  };
}

/** The vectors of an earlier reading, if it is of this conversation's first turns. */
function resumable(earlier: Reading, conversation: ClassifierInput, space: string): ConversationVectors | undefined {
  const vectors = unpackVectors(earlier.vectors);
  const { bookmark } = vectors;
  if (bookmark?.turns !== earlier.results.length) return undefined;
  return digestOf(conversation, bookmark.turns, space).equals(bookmark.digest) ? vectors : undefined;
}
