import { promisify } from "node:util";
import { gunzip, inflate } from "node:zlib";
import { fileSize } from "@/lib/display";
import { Refusal } from "./refusal";
import { type Encoding, MEDIA_TYPES } from "./schema";

/** What the specification recommends. It holds both as sent and once inflated. */
export const MAX_REQUEST_BYTES = 20 * 1024 ** 2;

const INFLATERS = new Map([
  ["gzip", promisify(gunzip)],
  ["deflate", promisify(inflate)],
]);

export function encodingOf(headers: Headers): Encoding | undefined {
  const type = headers.get("content-type")?.split(";")[0]?.trim().toLowerCase();
  if (type === MEDIA_TYPES.json) return "json";
  return type === MEDIA_TYPES.protobuf || type === "application/protobuf" ? "protobuf" : undefined;
}

export async function readBody(bytes: AsyncIterable<Uint8Array>, headers: Headers): Promise<Buffer> {
  const compression = headers.get("content-encoding")?.trim().toLowerCase() || "identity";
  const inflater = INFLATERS.get(compression);
  if (!inflater && compression !== "identity") {
    throw new Refusal(415, "Content-Encoding must be gzip or deflate, or be left out.");
  }
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of bytes) {
    size += part.length;
    if (size > MAX_REQUEST_BYTES) throw tooLarge();
    parts.push(part);
  }
  const body = Buffer.concat(parts);
  if (!inflater || size === 0) return body;
  return inflater(body, { maxOutputLength: MAX_REQUEST_BYTES }).catch((error) => {
    if (error.code === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
    throw new Refusal(400, `Content-Encoding is ${compression}, but the body cannot be inflated: ${error.message}.`);
  });
}

function tooLarge(): Refusal {
  return new Refusal(
    413,
    `Uncompressed, the request is over the limit of ${fileSize(MAX_REQUEST_BYTES)}. Lower OTEL_BSP_MAX_EXPORT_BATCH_SIZE or OTEL_BLRP_MAX_EXPORT_BATCH_SIZE.`,
  );
}
