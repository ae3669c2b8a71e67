import { z } from "zod";
import type { RouteGroup } from "./route";

export const serverRoutes = {
  "GET /api/health": {
    summary: "Check that the server is ready",
    description:
      "While the database does not answer, has a full disk or accepts no writes, this fails with 503 and the code `unavailable`.",
    role: null,
    output: z.object({ status: z.literal("ok") }),
  },
  "GET /api/v1/openapi.json": {
    summary: "Get the OpenAPI document",
    role: null,
    output: z.object({ openapi: z.string() }).meta({ additionalProperties: true }),
  },
} satisfies RouteGroup;
