import type { Conversation } from "./conversation";
import { parseClock, readTime } from "./time";

export const START_SOURCES = ["turn", "metadata", "arrival"] as const;

export type StartSource = (typeof START_SOURCES)[number];

const JUDGED_VALUES = 100;
const OF_THE_WHOLE = "(?:conversation|conv|chat|session|thread|dialogue|run|trace|request|log|event|eval)?";
/** Keys that say when a conversation took place, the best first. A `due_date` or a `date_of_birth` does not. */
const TIME_KEYS = [
  "start|started|startedat|starttime|startdate|starttimestamp|begintime",
  "created|createdat|createdon|createtime|createdtime|createddate|creationtime|creationdate|insertedat",
  "timestamp|tstamp|datetime|time|ts|sentat|loggedat|recordedat",
  "date|day",
  "endedat|endtime|finishedat|completedat|updatedat|updatetime",
].map((names) => new RegExp(`^${OF_THE_WHOLE}(?:${names})(?:utc|iso|ms|unix|epoch)?$`));

/** When a conversation began, if its log says. Otherwise only its arrival is known. */
export function startOf({
  metadata,
  turns,
}: Pick<Conversation, "metadata" | "turns">): { startedAt: string; startedFrom: StartSource } | undefined {
  const ofTurn = turns.find(({ time }) => time)?.time;
  if (ofTurn) return { startedAt: ofTurn, startedFrom: "turn" };
  const ofMetadata = timesIn(metadata)
    .map((value) => readTime(value))
    .find(Boolean);
  return ofMetadata ? { startedAt: ofMetadata, startedFrom: "metadata" } : undefined;
}

/** The values that may say when a conversation took place, the best first. */
export function timesIn(metadata: Conversation["metadata"]): unknown[] {
  const entries = Object.entries(metadata).map(([key, value]) => ({ key: plainKey(key), value }));
  const values = TIME_KEYS.flatMap((keys) => entries.filter(({ key }) => keys.test(key)).map(({ value }) => value));
  const clock = values.find((value) => typeof value === "string" && parseClock(value) !== undefined);
  const isDay = (value: unknown) => typeof value === "string" && /^\d+[-/.]\d+[-/.]\d+$/.test(value);
  return clock ? values.map((value) => (isDay(value) ? `${value} ${clock}` : value)) : values;
}

function plainKey(key: string): string {
  return key.toLowerCase().replace(/[^a-z]/g, "");
}

/** Whether a metadata key's values are moments, which the date filter serves, and not names of groups. */
export function holdsTimes(key: string, values: unknown[]): boolean {
  const isNamedSo =
    /[Tt]ime|(^|[^a-z])date|Date|stamp|[a-z](_at|At|_ts)$/.test(key) || TIME_KEYS.some((k) => k.test(plainKey(key)));
  // A number may be an id, and a day alone may be a version, such as a prompt's.
  const isTime = (value: unknown) =>
    (isNamedSo || /\d:\d\d/.test(String(value))) && Boolean(readTime(value, "day") ?? readTime(value, "month"));
  const judged = values.slice(0, JUDGED_VALUES);
  return judged.length > 0 && judged.filter(isTime).length >= 0.8 * judged.length;
}
