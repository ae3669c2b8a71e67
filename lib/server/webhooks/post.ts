import { request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import type { LookupFunction } from "node:net";
import type { Try } from "@/lib/monitor/delivery";
import { isServiceError } from "../errors";
import { allowedAddresses, type Resolver } from "./address";
import { signedHeaders } from "./sign";

const TIMEOUT_MS = 10_000;

export interface Webhook {
  url: string;
  secret: string;
}

/** One try at a signed request. Its faults are data, and never name the address's path. */
export async function postWebhook(
  webhook: Webhook,
  id: string,
  body: string,
  { resolve, timeoutMs = TIMEOUT_MS }: { resolve?: Resolver; timeoutMs?: number } = {},
): Promise<Try> {
  const at = new Date().toISOString();
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const url = new URL(webhook.url);
    const addresses = await Promise.race([allowedAddresses(url, resolve), rejectOn(signal)]);
    // The socket is given only what was checked, so a name cannot point elsewhere by the time it connects.
    const lookup: LookupFunction = (_, { all }, done) =>
      all ? done(null, addresses) : done(null, addresses[0]?.address ?? "", addresses[0]?.family);
    const headers = {
      "content-type": "application/json",
      "user-agent": "Turnwise",
      ...signedHeaders(webhook.secret, id, body),
    };
    const status = await new Promise<number>((answered, failed) => {
      const send = url.protocol === "https:" ? secureRequest : plainRequest;
      send(url, { method: "POST", headers, lookup, signal, agent: false }, (response) => {
        answered(response.statusCode ?? 0);
        response.destroy();
      })
        .on("error", failed)
        .end(body);
    });
    return { at, status, error: faultOf(status) };
  } catch (error) {
    return { at, status: null, error: signal.aborted ? "It did not answer in time." : explain(error) };
  }
}

function rejectOn(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

function faultOf(status: number): string | null {
  if (status >= 200 && status < 300) return null;
  return status >= 300 && status < 400
    ? `It answered ${status}, and redirects are not followed.`
    : `It answered ${status}.`;
}

function explain(error: unknown): string {
  if (isServiceError(error)) return error.message;
  const { code = "no reason was given" } = Object(error) as { code?: string };
  return code === "ENOTFOUND" ? "Its host's name was not found." : `It could not be reached (${code}).`;
}
