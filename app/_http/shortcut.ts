import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { ROUTES } from "@/lib/api/routes";
import { appendTurns } from "@/lib/server/live/append";
import { requireCaller } from "./caller";
import shared from "./headers.json" with { type: "json" };
import { readJson, requireSameOrigin } from "./request";
import { toErrorResponse } from "./response";

const TURNS_PATH = /^\/api\/v1\/datasets\/([\w-]+)\/turns$/;
const { body: additionSchema } = ROUTES["POST /api/v1/datasets/{id}/turns"];

const HEADERS = { "content-type": "application/json", ...shared.everywhere, ...shared.api };

/**
 * Answers `POST …/turns` ahead of Next, whose routing and web streams cost more than storing the turns. Agents send
 * hundreds a second. Next does not expose its server, so it is taken from a request.
 */
export function takeTurnsAheadOfNext(): void {
  const seen = new WeakSet<Server>();
  subscribe("http.server.request.start", (message) => {
    const { server } = message as { server: Server };
    if (seen.has(server)) return;
    seen.add(server);
    const others = server.listeners("request");
    server.removeAllListeners("request").on("request", (request, response) => {
      const datasetId = request.method === "POST" && TURNS_PATH.exec(request.url ?? "")?.[1];
      if (datasetId) void answer(request, response, datasetId);
      else for (const listener of others) listener.call(server, request, response);
    });
  });
}

async function answer(request: IncomingMessage, response: ServerResponse, datasetId: string): Promise<void> {
  try {
    const headers = new Headers(request.headers as Record<string, string>);
    requireSameOrigin({ method: "POST", headers });
    const caller = await requireCaller(headers);
    // Destroyed, a body that is too large would take the connection with it, and the answer that says so.
    const addition = await readJson(request.iterator({ destroyOnReturn: false }), additionSchema);
    send(response, 200, {}, JSON.stringify(await appendTurns(caller, datasetId, addition)));
  } catch (error) {
    const refusal = toErrorResponse(error);
    request.resume();
    send(response, refusal.status, Object.fromEntries(refusal.headers), await refusal.text());
  }
}

function send(response: ServerResponse, status: number, headers: object, body: string): void {
  response.writeHead(status, { ...HEADERS, ...headers, "content-length": Buffer.byteLength(body) }).end(body);
}
