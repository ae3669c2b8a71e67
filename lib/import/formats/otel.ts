import type { Format } from "../drafts/format";
import { isObject } from "../records/json";
import { joinLogs } from "../traces/otel-logs";
import { keyed, otelItemsIn } from "../traces/otel-records";
import { type SpanSource, TraceLog } from "../traces/trace-log";

const otelSource: SpanSource = { split: (record) => keyed(otelItemsIn(record)), toSpans: joinLogs };

export const openTelemetry: Format = {
  name: "OpenTelemetry",
  recognises: (value) =>
    isObject(value) && (Array.isArray(value.resourceSpans ?? value.resourceLogs) || otelItemsIn(value).length > 0),
  spansFiles: true,
  open: () => new TraceLog(otelSource),
};
