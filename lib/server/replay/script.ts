import { readFile } from "node:fs/promises";
import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { HOUR_MS } from "@/lib/duration";
import { packageFile } from "@/lib/package-root";
import type { Conversation } from "@/lib/transcript/conversation";

const TURN_MS = 20_000;

/** Each prompt version is in use for this long. */
export const VERSION_HOURS = 72;
/** A cure is in place, and then a new prompt drops it. */
const VERSIONS = { v1: "structured-replies", v2: "baseline" };

/** The sample as the days up to `end` of one team's agents, oldest first. It is the same for the same `end`. */
export async function replayScript(end: Date) {
  const text = await readFile(/* turbopackIgnore: true */ packageFile("samples", "conversations.jsonl"), "utf8");
  const sample = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Conversation);
  // The file is ordered by domain, which would show as a trend of its own.
  const shuffle = shuffler(randomLcg(0.5));
  const versions = Object.entries(VERSIONS);
  return versions.flatMap(([version, variant], place) => {
    const played = shuffle(sample.filter(({ metadata }) => metadata.variant === variant));
    const from = end.getTime() - (versions.length - place) * VERSION_HOURS * HOUR_MS;
    return played.map(({ id, agents, metadata: { variant: _, ...metadata }, turns }, index) => {
      const start = from + (index / played.length) * VERSION_HOURS * HOUR_MS;
      return {
        conversation: id,
        agents,
        // By its variant, a report would tell of a fall where the trend shows a rise.
        metadata: { ...metadata, prompt_version: version },
        turns: turns.map((turn, at) => ({
          ...turn,
          key: String(at),
          time: new Date(start + at * TURN_MS).toISOString(),
        })),
      };
    });
  });
}
