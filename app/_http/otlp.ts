import { ERROR_STATUS } from "@/lib/api/errors";
import { encodingOf, readBody } from "@/lib/otlp/body";
import { decodeRequest } from "@/lib/otlp/decode";
import { Refusal } from "@/lib/otlp/refusal";
import { accepted, failed, partlyAccepted } from "@/lib/otlp/respond";
import { type Encoding, MEDIA_TYPES } from "@/lib/otlp/schema";
import { findDatasetToSendTo, isSender } from "@/lib/server/access/sender";
import { DISK_FULL, isDatabaseAway, isDiskFull, isServiceError } from "@/lib/server/errors";
import { logError } from "@/lib/server/log";
import { receiveTelemetry } from "@/lib/server/traces/receive";
import { requireCaller } from "./caller";
import { bodyBytes, requireSameOrigin } from "./request";

/** Exporters give up when told to wait longer than their timeout, which is 10 seconds by default. */
const RETRY_SECONDS = 2;

/** Answers a POST to /v1/traces, /v1/logs or /v1/metrics, by the OTLP/HTTP specification. */
export async function answerOtlp(request: Request, signal: string): Promise<Response> {
  const encoding = encodingOf(request.headers);
  try {
    return await receive(request, signal, encoding);
  } catch (error) {
    return toStatus(encoding ?? "json", error);
  }
}

async function receive(request: Request, signal: string, encoding: Encoding | undefined): Promise<Response> {
  if (signal !== "traces" && signal !== "logs" && signal !== "metrics") {
    throw new Refusal(404, "There is no such route. OTLP goes to /v1/traces and /v1/logs.");
  }
  requireSameOrigin(request);
  const caller = await requireCaller(request.headers);
  const datasetId = request.headers.get("x-turnwise-dataset") || (isSender(caller) ? caller.ingestsTo : undefined);
  if (!datasetId) throw new Refusal(400, "Name the dataset in the header X-Turnwise-Dataset, or use an ingest token.");
  await findDatasetToSendTo(caller, datasetId);
  if (!encoding) throw new Refusal(415, `Content-Type must be ${MEDIA_TYPES.protobuf} or ${MEDIA_TYPES.json}.`);
  const body = await readBody(bodyBytes(request), request.headers);
  // They are dropped. An SDK sends them unasked, and would log a refusal, or even a partial success, every minute.
  if (signal === "metrics") return accepted(encoding);
  const rejected = await receiveTelemetry(caller, datasetId, signal, decodeRequest(signal, encoding, body));
  return rejected ? partlyAccepted(encoding, signal, rejected) : accepted(encoding);
}

function toStatus(encoding: Encoding, error: unknown): Response {
  if (error instanceof Refusal) return failed(encoding, error.status, error.message);
  if (isServiceError(error)) return failed(encoding, ERROR_STATUS[error.code], error.message, error.retryAfter);
  logError("OTLP request failed", error);
  if (isDiskFull(error)) return failed(encoding, 503, DISK_FULL, RETRY_SECONDS);
  if (isDatabaseAway(error))
    return failed(encoding, 503, "The database cannot take this now. Send it again.", RETRY_SECONDS);
  return failed(encoding, 500, "Something went wrong on the server. Its log has the cause.");
}
