import { isDeepStrictEqual } from "node:util";
import { HOUR_MS } from "@/lib/duration";
import { orProblem } from "@/lib/import/errors";
import type { JsonObject } from "@/lib/import/records/json";
import { isAboutModels } from "@/lib/import/traces/assemble";
import { attributesOf } from "@/lib/import/traces/otel-attributes";
import { firstName } from "@/lib/import/traces/otel-names";
import { idOf, keyed, otelItemsIn } from "@/lib/import/traces/otel-records";
import { toSpan } from "@/lib/import/traces/otel-span";
import { hasContent, toTime } from "@/lib/import/traces/span";
import { storable } from "@/lib/storable";
import type { Rejected } from "./respond";
import type { Signal } from "./schema";

/** A span, or the log record of a message, as it is kept until its trace is read. */
export interface Item {
  traceId: string;
  /** The same for its copies. */
  key: string;
  /** JSON. */
  data: string;
  /** Whether it can bear on a conversation. A trace with no such item is never read. */
  matters: boolean;
  isModelCall: boolean;
}

const ID = /^[\x21-\x7e]{1,64}$/;
const BAD_ID = "A span needs a traceId and a spanId, each of at most 32 bytes and not all zeros.";

/** What to keep of a request. Log records that hold no message are dropped, as they are from a file. */
export function itemsOf(signal: Signal, records: JsonObject[]): { items: Item[]; rejected?: Rejected } {
  if (signal === "logs") return { items: keyed(records.flatMap(messagesIn)).map(logItem) };
  const read = records.map((raw) => (hasIds(raw) ? orProblem(0, () => spanItem(raw)) : { message: BAD_ID }));
  const problems = read.filter((each) => "message" in each);
  const items = read.filter((each) => "key" in each);
  return { items, rejected: problems[0] && { count: problems.length, reason: problems[0].message } };
}

const messagesIn = (record: JsonObject) => otelItemsIn(record, record.service, true).filter(({ isLog }) => isLog);

const hasIds = (raw: JsonObject) => ID.test(idOf(raw, "trace") ?? "") && ID.test(idOf(raw, "span") ?? "");

function spanItem(raw: JsonObject): Item {
  const span = toSpan(raw);
  const matters = isAboutModels(span) || hasContent(span) || Boolean(span.conversationId ?? span.sessionId);
  // A span of other work may still link a call to its agent. Its place in the tree is usually all there is to keep.
  const { attributes, events, links, ...bare } = raw;
  const kept = !matters && isDeepStrictEqual(toSpan(bare), span) ? bare : raw;
  const data = JSON.stringify({ ...kept, isLog: undefined });
  return { traceId: span.traceId, key: span.id, data, matters, isModelCall: span.kind === "model" };
}

function logItem({ key, raw }: { key: string; raw: JsonObject }): Item {
  const traceId = idOf(raw, "trace") ?? "";
  const data = JSON.stringify(raw);
  return { traceId: ID.test(traceId) ? traceId : standInTrace(raw), key, data, matters: true, isModelCall: false };
}

/** Records made outside any span are read together by the conversation that they name, or else by service and hour. */
function standInTrace(raw: JsonObject): string {
  const named = firstName(attributesOf(raw.attributes), "gen_ai.conversation.id", "session.id");
  const time = toTime(raw.timeUnixNano) || toTime(raw.observedTimeUnixNano);
  const hour = new Date(Math.floor(time / HOUR_MS) * HOUR_MS).toJSON()?.slice(0, 13);
  return storable(
    `logs of ${named ?? `${firstName(raw, "service") ?? "an unnamed service"} at ${hour}`}`.slice(0, 300),
  );
}
