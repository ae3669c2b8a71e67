import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { apiPath, apiRequest, createClient } from "@/lib/api/client";
import { openApiDocument } from "@/lib/api/openapi";
import { ROUTES } from "@/lib/api/routes";
import { apiReference } from "@/scripts/api-reference/render";

const document = openApiDocument();
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    name: `${method.toUpperCase()} ${(operation.servers ?? document.servers)[0].url}${path}`,
    ...operation,
  })),
);

test("the OpenAPI document has every route, each with the schema that the route parses its body by", () => {
  expect(operations.map(({ name }) => name).sort()).toEqual(Object.keys(ROUTES).sort());
  expect(document.paths["/reports"].post.requestBody.content["application/json"].schema.required).toEqual([
    "datasetIds",
  ]);
});

/** These take the native format, where a conversation may have fields of its own, as in a file. */
const NATIVE_BODIES = ["POST /api/v1/checks", "POST /api/v1/datasets/{id}/turns"];

test("no body, nor any object in one, takes a field that it does not know", () => {
  const lenient = [];
  JSON.stringify(
    operations.filter(({ name }) => !NATIVE_BODIES.includes(name)).map(({ requestBody }) => requestBody),
    (_, value) => {
      if (value?.$ref || (value?.properties && value.additionalProperties !== false)) lenient.push(value);
      return value;
    },
  );
  expect(lenient).toEqual([]);
});

test("the API reference is current; `npm run docs:api` writes it", () => {
  expect(readFileSync("docs/api-reference.md", "utf8")).toBe(apiReference(document));
});

test("the client escapes what it puts in an address, and leaves out empty parameters", () => {
  const params = { id: "c-4", label: "custom_Ärger/?" };
  expect(apiRequest("DELETE /api/v1/turns/{id}/verdicts/{label}", { params })).toEqual({
    method: "DELETE",
    path: "/api/v1/turns/c-4/verdicts/custom_%C3%84rger%2F%3F",
  });
  expect(apiPath("GET /api/v1/datasets/{id}/export", { params, query: { q: "a&b", run: undefined } })).toBe(
    "/api/v1/datasets/c-4/export?q=a%26b",
  );
});

test.each([
  [409, '{"error": {"code": "conflict", "message": "Not now."}}', "Not now."],
  [502, "<h1>Bad gateway</h1>", "The server answered 502."],
  [0, "", expect.stringContaining("cannot be reached")],
])("the client throws on the status %i", async (status, text, message) => {
  await expect(createClient(async () => ({ status, text }))("GET /api/v1/me")).rejects.toMatchObject({
    status,
    message,
  });
});
