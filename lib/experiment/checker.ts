import { type ClassifierInput, isScored } from "@/lib/classify/contract";
import { DEFAULT_CLASSIFIER, type FreeClassifierId } from "@/lib/classify/registry";
import { loadClassifier, type Supplies } from "@/lib/classify/registry/load";

/** What guards each reply under the `guarded` protocol. */
export interface Checker {
  id: string;
  version: string;
  /** The flags on the last turn. Undefined if it could not be read. */
  check(conversation: ClassifierInput): Promise<{ label: string; reason: string }[] | undefined>;
}

/** Needs no database. A tuned classifier comes in `supplies`. */
export async function openChecker(id: FreeClassifierId = DEFAULT_CLASSIFIER, supplies?: Supplies): Promise<Checker> {
  const classifier = await loadClassifier(id, supplies);
  return {
    id: classifier.id,
    version: classifier.version,
    async check(conversation) {
      const result = (await classifier.classify(conversation, {})).at(-1);
      return isScored(result) ? result.flags : undefined;
    },
  };
}
