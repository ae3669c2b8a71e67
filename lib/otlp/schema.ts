import protobuf from "protobufjs";

/** The fields of OTLP that Turnwise reads or writes, under their numbers in opentelemetry-proto. Others are skipped. */
const SCHEMA = `
  syntax = "proto3";

  message AnyValue {
    oneof value {
      string stringValue = 1;
      bool boolValue = 2;
      int64 intValue = 3;
      double doubleValue = 4;
      ArrayValue arrayValue = 5;
      KeyValueList kvlistValue = 6;
      bytes bytesValue = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message Resource { repeated KeyValue attributes = 1; }

  message TracesRequest { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message ScopeSpans { repeated Span spans = 2; }
  message Span {
    bytes traceId = 1;
    bytes spanId = 2;
    bytes parentSpanId = 4;
    string name = 5;
    fixed64 startTimeUnixNano = 7;
    fixed64 endTimeUnixNano = 8;
    repeated KeyValue attributes = 9;
    uint32 droppedAttributesCount = 10;
    repeated Event events = 11;
    SpanStatus status = 15;
    fixed32 flags = 16;
  }
  message Event { fixed64 timeUnixNano = 1; string name = 2; repeated KeyValue attributes = 3; }
  message SpanStatus { string message = 2; int32 code = 3; }

  message LogsRequest { repeated ResourceLogs resourceLogs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scopeLogs = 2; }
  message ScopeLogs { repeated LogRecord logRecords = 2; }
  message LogRecord {
    fixed64 timeUnixNano = 1;
    AnyValue body = 5;
    repeated KeyValue attributes = 6;
    bytes traceId = 9;
    bytes spanId = 10;
    fixed64 observedTimeUnixNano = 11;
    string eventName = 12;
  }

  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejected = 1; string errorMessage = 2; }
  message Status { int32 code = 1; string message = 2; }
`;

const { root } = protobuf.parse(SCHEMA, { keepCase: true });

export const messageType = (name: "TracesRequest" | "LogsRequest" | "Response" | "Status") => root.lookupType(name);

/** What each signal calls its parts. */
export const SIGNALS = {
  traces: {
    request: "TracesRequest",
    resources: "resourceSpans",
    scopes: "scopeSpans",
    items: "spans",
    rejected: "rejectedSpans",
  },
  logs: {
    request: "LogsRequest",
    resources: "resourceLogs",
    scopes: "scopeLogs",
    items: "logRecords",
    rejected: "rejectedLogRecords",
  },
} as const;

export type Signal = keyof typeof SIGNALS;

export const MEDIA_TYPES = { protobuf: "application/x-protobuf", json: "application/json" } as const;

export type Encoding = keyof typeof MEDIA_TYPES;
