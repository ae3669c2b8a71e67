import { type Encoding, MEDIA_TYPES, messageType, SIGNALS, type Signal } from "./schema";

export interface Rejected {
  count: number;
  /** The first one's reason. */
  reason: string;
}

/** The gRPC code that goes with each status. */
const CODES: Record<number, number> = { 400: 3, 401: 16, 403: 7, 404: 5, 413: 8, 415: 3, 429: 8, 503: 14 };
const UNKNOWN = 2;

export function accepted(encoding: Encoding): Response {
  return answer(encoding, "Response", {}, 200);
}

export function partlyAccepted(encoding: Encoding, signal: Signal, { count, reason }: Rejected): Response {
  const field = encoding === "json" ? SIGNALS[signal].rejected : "rejected";
  return answer(encoding, "Response", { partialSuccess: { [field]: String(count), errorMessage: reason } }, 200);
}

export function failed(encoding: Encoding, status: number, message: string, retryAfter?: number): Response {
  const response = answer(encoding, "Status", { code: CODES[status] ?? UNKNOWN, message }, status);
  if (retryAfter !== undefined) response.headers.set("retry-after", String(retryAfter));
  return response;
}

function answer(encoding: Encoding, name: "Response" | "Status", value: object, status: number): Response {
  const type = messageType(name);
  const body =
    encoding === "json" ? JSON.stringify(value) : new Uint8Array(type.encode(type.fromObject(value)).finish());
  return new Response(body, { status, headers: { "content-type": MEDIA_TYPES[encoding] } });
}
