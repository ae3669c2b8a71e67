import { subscribe } from "node:diagnostics_channel";
import type { Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { format } from "node:util";
import { packageFile } from "@/lib/package-root";
import { logError } from "@/lib/server/log";
import { runAsChild } from "./lifecycle";
import { forwardOccurrences } from "./occurrences";

/** A proxy must be the one to close an idle connection, or it may send a request down one that is closing. Google's wait ten minutes. */
const KEEP_ALIVE_MS = 620_000;

const [host, port] = process.argv.slice(2);
Object.assign(process.env, {
  HOSTNAME: host,
  PORT: port,
  NEXT_MANUAL_SIG_HANDLE: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  KEEP_ALIVE_TIMEOUT: String(KEEP_ALIVE_MS),
});

// Next's banner would announce the address before the app is ready.
console.log = () => {};
// Next reports a page's errors as lines of text.
console.error = (...parts) =>
  logError("web app failed", parts.find((part) => part instanceof Error) ?? format(...parts));

const STALL_MS = 300_000;
const DRAIN_MS = 5000;
const servers = new Set<Server>();
let underWay = 0;

// Node ends any request after five minutes, which a large upload can outlast, so only a stalled one is ended.
// Next does not expose its server.
subscribe("http.server.request.start", (message) => {
  const { server, socket, response } = message as { server: Server; socket: Socket; response: ServerResponse };
  servers.add(server);
  underWay++;
  response.once("close", () => underWay--);
  server.requestTimeout = 0;
  socket.setTimeout(STALL_MS);
});

forwardOccurrences();

await runAsChild(async () => {
  await import(pathToFileURL(packageFile("dist", "app", "server.js")).href);
  return async () => {
    for (const server of servers) server.close();
    for (let waited = 0; underWay > 0 && waited < DRAIN_MS; waited += 50) await sleep(50);
  };
});
