export interface Destination {
  /** Such as `https://turnwise.example.com`. */
  origin: string;
  datasetId: string;
  token: string;
}

/** An origin can hold what a shell would expand, such as the brackets of an IPv6 address. */
const quoted = (text: string) => (/^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** Shell lines that point an OpenTelemetry SDK at a dataset. */
export function otelLines({ origin, datasetId, token }: Destination): string {
  // The SDKs read these values as percent-encoded, and older Python ones drop a header with a bare space.
  const headers = `Authorization=${encodeURIComponent(`Bearer ${token}`)},X-Turnwise-Dataset=${datasetId}`;
  return [
    `export OTEL_EXPORTER_OTLP_ENDPOINT=${quoted(origin)}`,
    `export OTEL_EXPORTER_OTLP_HEADERS=${quoted(headers)}`,
  ].join("\n");
}

/** Some SDKs speak gRPC unless told otherwise, and most instrumentations leave out what the agents said. */
export const OTEL_SETTINGS = [
  "export OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf",
  "export OTEL_METRICS_EXPORTER=none",
  "export OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental",
  "export OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY",
].join("\n");

export function curlLines({ origin, datasetId, token }: Destination): string {
  return `curl ${quoted(`${origin}/api/v1/datasets/${datasetId}/turns`)} \\
  -H 'Authorization: Bearer ${token}' \\
  -H 'Content-Type: application/json' \\
  -d '{"conversation": "test-1", "turns": [
    {"key": "1", "speaker": "guest", "content": "I need a room for Friday."},
    {"key": "2", "speaker": "hotel", "content": "We have a double at $120."}]}'`;
}
