export const METADATA_PREFIX = "meta.";
/** In a filter, the least and the greatest number that a metadata key may hold. */
export const MIN_PREFIX = "min.";
export const MAX_PREFIX = "max.";

const NAMES = new Map([
  ["none", "Nothing"],
  ["dataset", "Dataset"],
  ["models", "Models in the conversation"],
  ["model", "Agent's model"],
  ["role", "Agent's role"],
]);

/** The keys, other than metadata, that put each conversation in exactly one group. */
export const CONVERSATION_KEYS = ["none", "dataset", "models"];

/** The keys that group agents. A conversation counts in a group by the turns of its agents there. */
export const AGENT_KEYS = ["model", "role"];

export function groupKeyName(key: string): string {
  return NAMES.get(key) ?? key.slice(METADATA_PREFIX.length);
}

export const MOST_GROUPS = 20;

/** The keys to offer, each with its name. Metadata is offered if it splits conversations into a few groups. */
export function groupKeyOptions(
  keys: string[],
  metadata: { key: string; values: string[] }[],
  chosen: string,
): string[][] {
  const usable = metadata.filter(({ values }) => values.length > 1 && values.length <= MOST_GROUPS);
  return [...new Set([...keys, ...usable.map(({ key }) => METADATA_PREFIX + key), chosen])].map((key) => [
    key,
    groupKeyName(key),
  ]);
}

/** Metadata that usually names what is being compared, most likely first. */
const LIKELY_KEYS = ["variant", "protocol", "condition", "treatment", "arm", "prompt", "version", "prompt_version"];

export function likelyGroupKey(metadata: { key: string; values: string[] }[], datasets: number): string {
  const likely = LIKELY_KEYS.find((name) => metadata.some(({ key, values }) => key === name && values.length > 1));
  const isBeforeAndAfter = ({ values }: { values: string[] }) => values.includes("before") && values.includes("after");
  const key = likely ?? metadata.find(isBeforeAndAfter)?.key;
  if (key) return `${METADATA_PREFIX}${key}`;
  return datasets > 1 ? "dataset" : "none";
}
