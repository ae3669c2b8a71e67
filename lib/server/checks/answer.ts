import { LRUCache } from "lru-cache";
import { loadReaderOf } from "@/lib/classify/registry/load";
import { createScorer } from "@/lib/classify/tuned/apply";
import { mismatchOf, type Tuned, tunedVersion } from "@/lib/classify/tuned/file";
import { RecentReadings } from "@/lib/classify/tuned/recent-readings";
import type { Answer, Question } from "./messages";

const recent = new RecentReadings();
const compiled = new LRUCache<string, ReturnType<typeof compile>>({ max: 16 });

function compile(tuned: Tuned) {
  return { name: tuned.name, basis: tuned.basis, version: tunedVersion(tuned), score: createScorer(tuned) };
}

/** Scores the last turn. This runs in the guard's process, which has no database. */
export async function answer({ conversation, choice }: Question): Promise<Answer> {
  if ("base" in choice) {
    const reader = await loadReaderOf(choice.base);
    const { results } = await recent.read(reader, conversation);
    const { classifier: id, version } = reader.basis;
    return { type: "result", result: results.at(-1) ?? null, classifier: { id, version } };
  }
  if (choice.tuned) compiled.set(choice.versionId, compile(choice.tuned));
  const tuned = compiled.get(choice.versionId);
  if (!tuned) return { type: "lacks classifier" };
  const reader = await loadReaderOf(tuned.basis.classifier);
  const reason = mismatchOf(tuned, reader.basis);
  if (reason) return { type: "cannot use classifier", reason };
  const results = tuned.score(conversation, await recent.read(reader, conversation));
  return { type: "result", result: results.at(-1) ?? null, classifier: { id: "tuned", version: tuned.version } };
}
