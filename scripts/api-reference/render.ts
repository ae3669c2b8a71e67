import { groups } from "d3-array";
import { fieldTable, link, type Schema } from "./fields";

type Content = Record<string, { schema?: Schema }>;

interface Operation {
  tags: string[];
  summary: string;
  description?: string;
  "x-role"?: string;
  "x-ingest-token"?: true;
  servers?: { url: string }[];
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

interface Document {
  servers: [{ url: string }];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

const INTRODUCTION = `# API reference

<!-- Written by \`npm run docs:api\` from lib/api/routes. Change those files, not this one. -->

This page lists every route with its input and its response. If you are new to the API, start with [the guide](api.md).
A role is the least that a caller needs. Any route can fail with an [Error](#error). In a field's name, \`[]\` stands for
each item of a list. The limits on each input are in the OpenAPI document, at \`/api/v1/openapi.json\`.`;

const JSON_TYPE = "application/json";

function describeQuery({ parameters = [] }: Operation) {
  const query = parameters.filter((parameter) => parameter.in === "query");
  if (query.length === 0) return undefined;
  return fieldTable("Query", {
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  });
}

function describeBody({ requestBody }: Operation) {
  if (!requestBody) return undefined;
  const schema = requestBody.content[JSON_TYPE]?.schema;
  return schema ? fieldTable("Body", schema) : "The body is the file itself.";
}

function describeResponse({ responses }: Operation): string {
  const [status, { content } = {}] = Object.entries(responses)[0] ?? [];
  if (!content) return `It answers ${status}, with no body.`;
  const schema = content[JSON_TYPE]?.schema;
  if (!schema) return `It answers ${status} with a file, as \`${Object.keys(content).join("` or `")}\`.`;
  return schema.$ref ? `It answers ${status} with ${link(schema)}.` : fieldTable(`Response (${status})`, schema);
}

function describeRoute(route: Operation & { name: string }) {
  const role = route["x-role"];
  return [
    `### ${route.summary}`,
    `\`${route.name}\` ${role ? `needs the ${role} role${route["x-ingest-token"] ? ", or an ingest token" : ""}` : "needs no token"}. ${route.description ?? ""}`.trim(),
    describeQuery(route),
    describeBody(route),
    describeResponse(route),
  ];
}

/** An OpenAPI document as a Markdown page. */
export function apiReference(openApiDocument: object): string {
  const { servers, paths, components } = openApiDocument as Document;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      name: `${method.toUpperCase()} ${(operation.servers?.[0] ?? servers[0]).url}${path}`,
    })),
  );
  const sections = groups(routes, (route) => route.tags[0] ?? "");
  const objects = Object.entries(components.schemas).sort(([a], [b]) => a.localeCompare(b, "en"));
  const blocks = [
    INTRODUCTION,
    [...sections.map(([tag]) => tag), "Objects"].map((title) => `[${title}](#${title.toLowerCase()})`).join(" · "),
    ...sections.flatMap(([tag, members]) => [`## ${tag}`, ...members.flatMap(describeRoute)]),
    "## Objects",
    ...objects.flatMap(([name, schema]) => [`### ${name}`, schema.description, fieldTable("Field", schema)]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
