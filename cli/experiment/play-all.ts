import { appendFileSync } from "node:fs";
import pMap from "p-map";
import { count, plural } from "@/lib/display";
import { type Checker, openChecker } from "@/lib/experiment/checker";
import { estimateTrials } from "@/lib/experiment/estimate";
import { needsChecker, play } from "@/lib/experiment/play";
import type { Trial } from "@/lib/experiment/trial";
import { describeSpend } from "@/lib/llm/budget";
import { modelLimit } from "@/lib/llm/endpoint";
import type { Conversation } from "@/lib/transcript/conversation";
import { loadTunedFile } from "../classify/tuned-file";
import type { ModelOptions } from "../llm/options";
import { print, warn } from "../terminal/output";
import { connect } from "./connect";
import type { Seating } from "./seats";

export interface PlayingOptions extends ModelOptions {
  output?: string;
  fast?: boolean;
  tuned?: string;
}

export async function printEstimate(trials: Trial[], { prices }: ModelOptions): Promise<void> {
  const { requests, tokens, retries } = await estimateTrials(trials);
  const guard = retries > 0 ? ` That allows for ${count(retries)} retries, the most that the guard could ask for.` : "";
  await print([
    `${plural(trials.length, "conversation")}: if each runs to its turn limit, about ${describeSpend(requests, tokens, prices)}.${guard}\n`,
  ]);
}

async function chooseChecker({ fast, tuned }: PlayingOptions): Promise<Checker> {
  if (tuned === undefined) return openChecker(fast ? "builtin-fast" : undefined);
  return openChecker("tuned", { tuned: (await loadTunedFile(tuned, fast)).tuned });
}

/** Hands each conversation to `keep` as it ends, and gives how many failed. It throws if the run had to stop. */
export async function playAll(
  trials: Trial[],
  seating: Seating,
  options: PlayingOptions,
  keep = (played: Conversation) => write(played, options.output),
): Promise<number> {
  const { ask, watch, finish } = connect(trials, seating, options);
  const checker = trials.some(needsChecker) ? await chooseChecker(options) : undefined;
  let [done, failed, withoutOffer] = [0, 0, 0];
  let stop: Error | undefined;
  const playAndKeep = async (trial: Trial) => {
    const played = await play(trial, ask, { watch, checker, prices: options.prices });
    keep(played);
    const { outcome, error, offers } = played.metadata;
    withoutOffer += Number(outcome === "turn_limit" && offers === 0);
    failed += Number(outcome === "failed");
    warn(`${++done} of ${trials.length}: ${played.id}, ${outcome}${error ? `. ${error}` : ""}`);
  };
  await pMap(
    trials,
    (trial) =>
      stop
        ? undefined
        : playAndKeep(trial).catch((error) => {
            stop ??= error;
          }),
    { concurrency: modelLimit("TURNWISE_CONCURRENCY") },
  );
  finish();
  if (done > 0 && withoutOffer === done)
    warn("No agent called make_offer, so no deal could be recorded. Check that the model can call tools.");
  if (stop) throw new Error(`Stopped with ${plural(trials.length - done, "conversation")} not run. ${stop.message}`);
  return failed;
}

/** At once, so that an interruption loses nothing that is finished. */
export function write(played: Conversation, output?: string): void {
  const line = `${JSON.stringify(played)}\n`;
  if (output) appendFileSync(output, line);
  else process.stdout.write(line);
}
