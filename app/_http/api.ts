import { groups, sort } from "d3-array";
import { Hono } from "hono";
import { ROUTES, type RouteName, type Routes } from "@/lib/api/routes";
import { type Route, splitRouteName } from "@/lib/api/routes/route";
import { requireCaller, requireMember } from "./caller";
import type { Handlers } from "./handlers";
import { bodyBytes, readJson, requireSameOrigin, storableValues } from "./request";
import { errorResponse, successResponse, toErrorResponse } from "./response";

/** Serves every route that lib/api declares. */
export function createApi(handlers: Handlers<Routes>): Hono {
  const app = new Hono();
  const byPath = groups(Object.keys(ROUTES) as RouteName[], (name) => splitRouteName(name).path);
  // The first match wins, so /audits/plans must come before /audits/{id}.
  for (const [path, names] of sort(byPath, ([path]) => path.split("{").length)) {
    const pattern = path.replace(/\{(\w+)\}/g, ":$1");
    const methods = names.map((name) => splitRouteName(name).method);
    for (const name of names) {
      const handler = handlers[name] as Handler;
      app.on(splitRouteName(name).method, pattern, ({ req }) =>
        call(ROUTES[name], handler, req.raw, req.param()).catch(toErrorResponse),
      );
    }
    app.all(pattern, ({ req }) => answerOtherMethod(req.method, methods));
  }
  return app.notFound(() => errorResponse("not_found", "There is no such route."));
}

type Handler = (call: object) => Promise<unknown>;

async function call(route: Route, handler: Handler, request: Request, params: object): Promise<Response> {
  requireSameOrigin(request);
  const actor = route.role ? await (route.ingest ? requireCaller : requireMember)(request.headers) : undefined;
  const query = route.query?.parse(storableValues(Object.fromEntries(new URL(request.url).searchParams)));
  const body =
    route.body && (route.body === "file" ? bodyBytes(request) : await readJson(bodyBytes(request), route.body));
  const answer = await handler({ request, actor, params: storableValues(params), query, body });
  return successResponse(route, answer, request);
}

/** Not Hono's own middleware, which would take "plans" in `GET /audits/plans` for an audit's id. */
function answerOtherMethod(method: string, declared: string[]): Response {
  const allow = [...declared, ...(declared.includes("GET") ? ["HEAD"] : []), "OPTIONS"].sort().join(", ");
  const response =
    method === "OPTIONS"
      ? new Response(null, { status: 204 })
      : errorResponse("method_not_allowed", `This address takes ${declared.join(" or ")}, not ${method}.`);
  response.headers.set("allow", allow);
  return response;
}
