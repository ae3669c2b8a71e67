import { METADATA_PREFIX } from "./grouping";
import { PERIOD_KEYS } from "./period";
import { periodWords, zoneName } from "./time-words";

/** What follows "conversations" to say which ones a report's or an audit's filters keep. It may be empty. */
export function whichConversations(filters: Record<string, string>, shown = (value: string) => value): string {
  const conditions = Object.entries(filters)
    .filter(([key]) => !PERIOD_KEYS.includes(key))
    .map(([key, value]) => `${key.replace(METADATA_PREFIX, "")} is ${shown(value)}`);
  const period = periodWords(filters);
  return [
    period && `that began ${period} (${zoneName(filters.zone)})`,
    conditions.length > 0 && `where ${conditions.join(" and ")}`,
  ]
    .filter(Boolean)
    .join(", ");
}
