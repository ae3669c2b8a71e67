import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openApiDocument } from "@/app/_http/openapi";

test("the OpenAPI document has every route, each with the schema that the route parses its body by", () => {
  const routes = readdirSync("app/api/v1", { recursive: true }).filter(
    (file) => file.endsWith("route.ts") && !file.startsWith("openapi"),
  );
  const parsed = routes.flatMap((file) => {
    const path = `/${file}`.replace("/route.ts", "").replace(/\[(\w+)\]/g, "{$1}");
    const handlers = readFileSync(`app/api/v1/${file}`, "utf8").split("export const ").slice(1);
    return handlers.map((code) => `${code.split(" ")[0]} ${path} ${code.match(/readJson\(request, (\w+)/)?.[1]}`);
  });
  const table = readFileSync("app/_http/operations.ts", "utf8").matchAll(/"([A-Z]+ \S+)": \{([^}]*)/g);
  expect([...table].map(([, route, entry]) => `${route} ${entry.match(/body: (\w+)/)?.[1]}`).sort()).toEqual(
    parsed.sort(),
  );
  expect(openApiDocument().paths["/reports"].post.requestBody.content["application/json"].schema.required).toEqual([
    "datasetIds",
  ]);
});

test("no body, nor any object in one, takes a field that it does not know", () => {
  const lenient = [];
  JSON.stringify(openApiDocument().paths, (_, value) => {
    if (value?.properties && value.additionalProperties !== false) lenient.push(Object.keys(value.properties));
    return value;
  });
  expect(lenient).toEqual([]);
});
