import type { z } from "zod";
import { isLoopback } from "@/lib/loopback";
import { ServiceError } from "@/lib/server/errors";
import { storable } from "@/lib/storable";

const MAX_JSON_BYTES = 1 << 20;

export async function* bodyBytes(request: Request): AsyncGenerator<Uint8Array> {
  const reader = request.body?.getReader();
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) yield part.value;
}

export async function readJson<Schema extends z.ZodType>(
  bytes: AsyncIterable<Uint8Array>,
  schema: Schema,
): Promise<z.output<Schema>> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of bytes) {
    size += part.length;
    if (size > MAX_JSON_BYTES) throw new ServiceError("too_large", "The request's body is over the limit of 1 MB.");
    parts.push(part);
  }
  return schema.parse(parseJson(Buffer.concat(parts).toString() || "{}"));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new ServiceError("invalid", "The request's body is not valid JSON.");
  }
}

/** Path or query parameters, safe to hand to the database. Of a repeated one, the last counts. */
export function storableValues(values: object): Record<string, string | undefined> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, storable(String([value].flat().at(-1)))]),
  );
}

/** A browser sends our cookie with another site's requests too, but it also names that site. */
export function requireSameOrigin({ method, headers }: Pick<Request, "method" | "headers">): void {
  const origin = headers.get("origin");
  if (method === "GET" || method === "HEAD" || origin === null) return;
  const ours = [headers.get("host"), headers.get("x-forwarded-host"), hostOf(process.env.TURNWISE_URL ?? "")?.host];
  const theirs = hostOf(origin)?.host;
  if (!theirs || !ours.includes(theirs)) throw new ServiceError("forbidden", "Requests from other sites are refused.");
}

/** True only if the server listens on loopback alone, and no proxy or foreign name brought the request. */
export function isLocalOnly(headers: Headers): boolean {
  const names = [headers.get("host") ?? "", headers.get("x-forwarded-host") ?? "localhost"];
  const addresses = (headers.get("x-forwarded-for") ?? "localhost").split(",");
  const hosts = [process.env.HOST || "localhost", ...names.map((name) => hostOf(`http://${name}`)?.hostname ?? "")];
  return [...hosts, ...addresses].every(isLoopback) && !process.env.TURNWISE_URL;
}

function hostOf(address: string): URL | undefined {
  return URL.canParse(address) ? new URL(address) : undefined;
}

/** The address at which the caller reaches this server, for links that they will pass on. */
export function publicOrigin(headers: Headers): string {
  const first = (name: string) => headers.get(name)?.split(",")[0]?.trim();
  const seen = `${first("x-forwarded-proto") ?? "http"}://${first("x-forwarded-host") ?? first("host")}`;
  return hostOf(process.env.TURNWISE_URL || seen)?.origin ?? "";
}

/** Where to go after signing in. Only a path on this server: "//host" and "/\host" would lead off it. */
export function localPath(asked: unknown): string {
  return typeof asked === "string" && /^\/\w[!-~]*$/.test(asked) ? asked : "/";
}
