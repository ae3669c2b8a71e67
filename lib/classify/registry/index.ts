import { BUILTIN_LABELS } from "@/lib/labels/catalogue";
import type { Label } from "@/lib/labels/label";

// Pages read this list too, so it imports no classifier. `load.ts` makes them, and must have a line for each.

export interface ClassifierEntry {
  /** As people see it. */
  name: string;
  /** The same after "scored by". */
  inSentence: string;
  /** What `loadClassifier` must be given. */
  needs: readonly ("llm" | "tuned")[];
  /** It then runs only when someone asks, in a queue of its own, and is never given new files. */
  costsMoney: boolean;
  /** Whether verdicts change its scores. */
  learns: boolean;
  /** "any" if each run chooses its labels. */
  labels: Label[] | "any";
}

/** By the id that runs store. */
export const CLASSIFIERS = {
  builtin: {
    name: "Built-in",
    inSentence: "the built-in classifier",
    needs: [],
    costsMoney: false,
    learns: false,
    labels: BUILTIN_LABELS,
  },
  "builtin-fast": {
    name: "Built-in, fast and less accurate",
    inSentence: "the fast built-in classifier",
    needs: [],
    costsMoney: false,
    learns: false,
    labels: BUILTIN_LABELS,
  },
  tuned: {
    name: "Tuned on verdicts",
    inSentence: "a tuned classifier",
    needs: ["tuned"],
    costsMoney: false,
    learns: true,
    labels: "any",
  },
  judge: {
    name: "LLM judge",
    inSentence: "an LLM judge",
    needs: ["llm"],
    costsMoney: true,
    learns: false,
    labels: "any",
  },
} as const satisfies Record<string, ClassifierEntry>;

export type ClassifierId = keyof typeof CLASSIFIERS;

export type FreeClassifierId = {
  [Id in ClassifierId]: (typeof CLASSIFIERS)[Id]["costsMoney"] extends true ? never : Id;
}[ClassifierId];

export const DEFAULT_CLASSIFIER = "builtin" satisfies FreeClassifierId;

const IDS = Object.keys(CLASSIFIERS) as ClassifierId[];

export const FREE_CLASSIFIERS = IDS.filter(isFree);

export function isClassifierId(id: string): id is ClassifierId {
  return Object.hasOwn(CLASSIFIERS, id);
}

/** False for an id that this version does not know. */
export function isFree(id: string | undefined): id is FreeClassifierId {
  return id !== undefined && isClassifierId(id) && !CLASSIFIERS[id].costsMoney;
}
