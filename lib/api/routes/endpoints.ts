import { z } from "zod";
import { baseUrlSchema } from "@/lib/llm/endpoint";
import { nameSchema } from "./inputs";
import type { RouteGroup } from "./route";

const FIRST_OWNER_ONLY = "The server calls any address that is saved, so only the server's first owner may do this.";

export const apiKeySchema = z
  .string()
  .trim()
  .regex(/^[!-~]{0,2000}$/, "A key has no spaces or accents.");

const prices = z
  .strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() })
  .nullable()
  .describe("For a million tokens of the default model.");

const fields = {
  name: nameSchema,
  baseUrl: baseUrlSchema,
  model: nameSchema.optional().describe("The default model. Your own agent needs none."),
  apiKey: apiKeySchema
    .nullish()
    .describe("If it is left empty, the saved key stays, unless the address changes. Null forgets it."),
  prices: prices.optional(),
  isJudge: z.boolean().optional().describe("Whether the judge uses it, in place of any other."),
};

export const newEndpointSchema = z
  .strictObject({
    ...fields,
    ownAgent: z.boolean().optional().describe("Whether it is an agent with its own prompt, model and tools."),
  })
  .refine(({ model, ownAgent }) => model || ownAgent, { path: ["model"], error: "Name the default model." });

export const endpointChangeSchema = z.strictObject(fields).partial();

const endpoint = z.object({
  id: z.string(),
  name: z.string(),
  baseUrl: z.string(),
  model: z.string(),
  ownAgent: z.boolean(),
  prices,
  hasKey: z.boolean(),
  fromEnvironment: z.boolean().describe("Whether the server's environment sets it, so that it cannot be changed here."),
  isJudge: z.boolean(),
  isDefault: z.boolean().describe("Whether it answers for a seat that names no endpoint."),
});

export const greeting = z.object({ works: z.boolean(), message: z.string() });

export const endpointRoutes = {
  "GET /api/v1/endpoints": {
    summary: "List the endpoints that agents and the judge can use",
    role: "editor",
    output: z.object({ endpoints: z.array(endpoint) }),
  },
  "POST /api/v1/endpoints": {
    summary: "Save an endpoint",
    description: FIRST_OWNER_ONLY,
    role: "owner",
    body: newEndpointSchema,
    status: 201,
    output: endpoint,
  },
  "PATCH /api/v1/endpoints/{id}": {
    summary: "Change an endpoint, or have the judge use it",
    description: `${FIRST_OWNER_ONLY} A new address stops the work that was using the old one.`,
    role: "owner",
    body: endpointChangeSchema,
    output: endpoint,
  },
  "DELETE /api/v1/endpoints/{id}": {
    summary: "Remove an endpoint and its key",
    description: "Only the server's first owner may do this. Work that was using it stops.",
    role: "owner",
  },
  "POST /api/v1/endpoints/{id}/test": {
    summary: "Send an endpoint a greeting, to see whether it answers",
    description: "Only the server's first owner may do this.",
    role: "owner",
    output: greeting,
  },
  "GET /api/v1/endpoints/{id}/models": {
    summary: "List the models that an endpoint offers",
    description: "The list is empty if the endpoint has none, or does not answer within five seconds.",
    role: "editor",
    output: z.object({ models: z.array(z.string()) }),
  },
} satisfies RouteGroup;
