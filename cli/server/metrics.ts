import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { errorMessage } from "@/lib/error-message";
import { browserAddress } from "./address";

/**
 * Serves /metrics if TURNWISE_METRICS_PORT is set. It has a port of its own, so that a proxy in front of the pages never
 * exposes it. The parent process serves it, so that a lone worker has it too, and counts outlive a child's crash.
 */
export async function serveMetrics(isRunning: () => boolean): Promise<void> {
  const { TURNWISE_METRICS_PORT: port, TURNWISE_METRICS_HOST } = process.env;
  if (!port) return;
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new Error(`TURNWISE_METRICS_PORT must be a number up to 65535, not "${port}".`);
  const host = TURNWISE_METRICS_HOST || "127.0.0.1";
  const scrape = (await import("@/lib/server/metrics/registry")).startMetrics();
  const server = createServer(async (request, response) => {
    if (request.url?.split("?")[0] !== "/metrics") return response.writeHead(404).end("Metrics are at /metrics.\n");
    // The database may then have no address or no tables, which is no outage.
    if (!isRunning()) return response.writeHead(503).end("Turnwise is starting or stopping.\n");
    response.setHeader("content-type", "text/plain; version=0.0.4; charset=utf-8").end(await scrape());
  });
  // Neither it nor a scraper's open connection may keep a stopped server alive.
  server.unref().on("connection", (socket) => socket.unref());
  await once(server.listen(Number(port), host), "listening").catch((error) => {
    throw new Error(
      `Cannot serve metrics on ${host}:${port} (${errorMessage(error)}). Check TURNWISE_METRICS_HOST and TURNWISE_METRICS_PORT.`,
    );
  });
  console.error(`Metrics are at ${browserAddress(host, (server.address() as AddressInfo).port)}/metrics`);
}
