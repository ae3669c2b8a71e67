import { type ClassifierInput, isScored } from "@/lib/classify/contract";
import { DEFAULT_CLASSIFIER, type FreeClassifierId } from "@/lib/classify/registry";
import { loadClassifier, loadReaderOf, type Supplies } from "@/lib/classify/registry/load";

/** What guards each reply under the `guarded` protocol. */
export interface Checker {
  id: string;
  version: string;
  /** The flags on the last turn. Undefined if it could not be read. */
  check(conversation: ClassifierInput): Promise<{ label: string }[] | undefined>;
}

/** Needs no database, and reads each turn of a conversation once. A tuned classifier comes in `supplies`. */
export async function openChecker(
  id: FreeClassifierId = DEFAULT_CLASSIFIER,
  supplies: Supplies = {},
): Promise<Checker> {
  const classifier = await loadClassifier(id, supplies);
  const tuned = id === "tuned" ? supplies.tuned : undefined;
  const reader = await loadReaderOf(id === "tuned" ? (tuned?.basis.classifier ?? DEFAULT_CLASSIFIER) : id);
  const rescore = tuned && (await import("@/lib/classify/tuned/apply")).createScorer(tuned);
  const recent = new (await import("@/lib/classify/tuned/recent-readings")).RecentReadings();
  return {
    id: classifier.id,
    version: classifier.version,
    async check(conversation) {
      const reading = await recent.read(reader, conversation);
      const result = (rescore?.(conversation, reading) ?? reading.results).at(-1);
      return isScored(result) ? result.flags : undefined;
    },
  };
}
