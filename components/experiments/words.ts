import type { ExperimentProgress } from "@/lib/server/query/experiment";

export const KIND_NAMES: Record<ExperimentProgress["kind"], string> = {
  protocols: "Comparison",
  replay: "Replay",
  suite: "Red-teaming",
};

export const STATE_NAMES: Record<ExperimentProgress["state"], string> = {
  playing: "Playing",
  scoring: "Scoring",
  paused: "Paused",
  capped: "Stopped by its cap",
  broken: "Stopped by an error",
  failed: "Failed",
  done: "Finished",
};

export const isUnderWay = ({ state }: ExperimentProgress) => state === "playing" || state === "scoring";

/** It needs someone to do something. */
export const isInTrouble = ({ state }: ExperimentProgress) => ["capped", "broken", "failed"].includes(state);
