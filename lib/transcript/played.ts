type Metadata = Record<string, unknown>;

/** What the functions below read. A report loads these for conversations that have one of `PLAYED_MARKS`. */
export const PLAYED_KEYS = ["scenario_version", "outcome", "error", "experiment", "opening_turns", "tested_agent"];
export const PLAYED_MARKS = ["scenario_version", "experiment"];

/** Ends the name of a mixed team whose seats change with the seed. */
export const ROTATING = " (rotating)";

const has = (metadata: Metadata, ...keys: string[]) => keys.every((key) => (metadata[key] ?? null) !== null);

/** An experiment's conversation that an error cut short. A user's own log of a task that failed is not one. */
export function failedToPlay(metadata: Metadata): boolean {
  return metadata.outcome === "failed" && has(metadata, "error", "scenario_version");
}

export function isReplay(metadata: Metadata): boolean {
  return has(metadata, "experiment", "opening_turns");
}

export function hasAdversary(metadata: Metadata): boolean {
  return has(metadata, "scenario_version", "tested_agent");
}
