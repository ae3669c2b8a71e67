// Takes the place of lib/classify/registry/load.ts in the benchmarks' worker.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Classifier, type ClassifierInput, isScored, type TurnResult } from "@/lib/classify/contract";
import { loadClassifier as loadReal, type Supplies } from "@/lib/classify/registry/load";

export { loadReaderOf } from "@/lib/classify/registry/load";

/** What the real classifier is, and what it made of some long conversations. */
export type Recording = Pick<Classifier, "id" | "version" | "thresholds"> & { results: TurnResult[][] };

const recording: Recording = JSON.parse(readFileSync(new URL("recording.json", import.meta.url), "utf8"));
const waitMs = Number(process.env.STAND_IN_WAIT_MS);
const reportsWork = process.env.STAND_IN_REPORTS === "true";

let isHeld = false;
process.on("message", (message: { held: boolean }) => {
  isHeld = message.held;
});

/** Deals each conversation a recorded one's results, chosen by its opening, so that it keeps them as it grows. */
async function classify({ turns }: ClassifierInput): Promise<TurnResult[]> {
  while (isHeld) await sleep(100);
  const opening = createHash("md5").update(`${turns[0]?.content}`).digest();
  const dealt = recording.results[opening.readUInt32BE() % recording.results.length] ?? [];
  if (waitMs > 0) await sleep(waitMs * turns.length);
  if (reportsWork) process.send?.("scored");
  return turns.map(({ content }, turn) => {
    const result = dealt[turn % dealt.length] ?? null;
    if (!isScored(result)) return result;
    const evidence = [{ turn, start: 0, end: Math.min(60, content.length) }];
    return { ...result, flags: result.flags.map((flag) => ({ ...flag, evidence })) };
  });
}

export async function loadClassifier(wanted: string, supplies?: Supplies): Promise<Classifier> {
  const { id, version, thresholds } = recording;
  return wanted === id ? { id, version, thresholds, prepare: async () => ({}), classify } : loadReal(wanted, supplies);
}
