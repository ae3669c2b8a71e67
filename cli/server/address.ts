import { once } from "node:events";
import { type AddressInfo, createServer, isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage } from "@/lib/error-message";
import { NO_ANSWER } from "@/lib/server/health/check";

const HEALTH_TRIES = 600;

/** Tries the port first, since Next would die on a taken one with a stack trace. Port 0 picks any. */
export async function freePort(host: string, port: number): Promise<number> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") {
      throw new Error(`Port ${port} is in use. Stop what is on it, or set PORT to another.`);
    }
    throw new Error(`Cannot listen on ${host}:${port} (${errorMessage(error)}). Check HOST and PORT.`);
  }
  const found = (probe.address() as AddressInfo).port;
  await once(probe.close(), "close");
  return found;
}

export function browserAddress(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** A database that can only be read is no reason not to start: people can still open pages. */
export async function waitUntilServing(address: string): Promise<void> {
  for (let tries = 0; tries < HEALTH_TRIES; tries++) {
    const response = await fetch(`${address}/api/health`).catch(() => undefined);
    if (response?.ok) return;
    const cause = response?.status === 503 ? (await response.json()).error.message : NO_ANSWER;
    if (cause !== NO_ANSWER) return console.error(cause);
    await sleep(100, undefined, { ref: false });
  }
  throw new Error("The web app did not become ready. The lines above may say why.");
}
