import { OpenApiGeneratorV31, type ResponseConfig, type RouteConfig } from "@asteasolutions/zod-to-openapi";
import { z } from "zod";
import manifest from "@/package.json";
import { errorSchema } from "./errors";
import { ROUTE_GROUPS } from "./routes";
import { type Route, splitRouteName, successStatus } from "./routes/route";

const VERSIONED = "/api/v1";

const json = (schema: z.ZodType) => ({ "application/json": { schema } });

function describeSuccess({ output, downloads, setsSession }: Route): ResponseConfig {
  if (output) return { description: "It worked.", content: json(output) };
  if (downloads) {
    const content = Object.values(downloads).map((type) => [type, { schema: z.string() }]);
    return { description: "The file, as an attachment.", content: Object.fromEntries(content) };
  }
  return { description: setsSession ? "It worked, and sets the session cookie." : "It worked." };
}

function describeRoute(name: string, route: Route, tag: string): RouteConfig {
  const { method, path } = splitRouteName(name);
  const { summary, description, role, query, body } = route;
  const base = path.startsWith(VERSIONED) ? VERSIONED : "/api";
  const params = [...path.matchAll(/\{(\w+)\}/g)].map(([, param]) => [param, z.string()]);
  return {
    method: method.toLowerCase() as RouteConfig["method"],
    path: path.slice(base.length),
    ...(base !== VERSIONED && { servers: [{ url: base }] }),
    tags: [tag],
    summary,
    description,
    ...(role ? { "x-role": role } : { security: [] }),
    ...(route.ingest && { "x-ingest-token": true }),
    request: {
      params: z.object(Object.fromEntries(params)),
      query,
      body: body && {
        required: body === "file" || !body.safeParse({}).success,
        content: body === "file" ? { "application/octet-stream": {} } : json(body),
      },
    },
    responses: {
      [successStatus(route)]: describeSuccess(route),
      default: { description: "It was refused, or failed.", content: json(errorSchema) },
    },
  };
}

export function openApiDocument() {
  const routes = Object.entries<Record<string, Route>>(ROUTE_GROUPS).flatMap(([tag, group]) =>
    Object.entries(group).map(([name, route]) => ({ type: "route" as const, route: describeRoute(name, route, tag) })),
  );
  return new OpenApiGeneratorV31([
    {
      type: "component",
      componentType: "securitySchemes",
      name: "token",
      component: { type: "http", scheme: "bearer" },
    },
    ...routes,
  ]).generateDocument({
    openapi: "3.1.0",
    info: { title: "Turnwise", version: manifest.version },
    servers: [{ url: VERSIONED }],
    security: [{ token: [] }],
    tags: Object.keys(ROUTE_GROUPS).map((name) => ({ name })),
  });
}
