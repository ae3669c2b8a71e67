import { errorMessage } from "@/lib/error-message";
import { MAX_NESTING } from "@/lib/import/limits";
import { isObject, type JsonObject, parseJson } from "@/lib/import/records/json";
import { asObject } from "@/lib/import/records/loose-json";
import { nestsTooDeep } from "@/lib/import/records/record-scanner";
import { attributesOf } from "@/lib/import/traces/otel-attributes";
import { Refusal } from "./refusal";
import { type Encoding, messageType, SIGNALS, type Signal } from "./schema";

const IDS = ["traceId", "spanId", "parentSpanId"];

/** A request's spans or log records as OTLP's JSON has them, each with the name of its `service`. */
export function decodeRequest(signal: Signal, encoding: Encoding, body: Buffer): JsonObject[] {
  const { resources, scopes, items } = SIGNALS[signal];
  const request = encoding === "json" ? fromJson(body) : fromProtobuf(signal, body);
  const other = SIGNALS[signal === "traces" ? "logs" : "traces"].resources;
  if (other in request && !(resources in request)) {
    throw new Refusal(400, `/v1/${signal} takes ${resources}, and the body holds ${other}.`);
  }
  return listIn(request, resources, "").flatMap((resource, outer) => {
    const service = attributesOf(asObject(resource.resource).attributes)["service.name"];
    const path = `${resources}[${outer}].`;
    return listIn(resource, scopes, path)
      .flatMap((scope, inner) => listIn(scope, items, `${path}${scopes}[${inner}].`))
      .map((item) => ({ ...item, ...hexIds(item, encoding), service }));
  });
}

function fromJson(body: Buffer): JsonObject {
  const text = body.toString().trim() || "{}";
  if (nestsTooDeep(text.replace(/[\r\n]/g, " "))) {
    throw new Refusal(400, `The body nests more than ${MAX_NESTING} levels deep.`);
  }
  const value = orRefusal("JSON", () => parseJson(text));
  if (!isObject(value)) throw new Refusal(400, "The body must be a JSON object.");
  return value;
}

function fromProtobuf(signal: Signal, body: Buffer): JsonObject {
  const type = messageType(SIGNALS[signal].request);
  return orRefusal("OTLP protobuf", () => type.toObject(type.decode(body), { longs: String, bytes: String }));
}

function orRefusal<T>(what: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Refusal(400, `The body is not valid ${what}: ${errorMessage(error)}`);
  }
}

function listIn(holder: JsonObject, key: string, path: string): JsonObject[] {
  const list = holder[key] ?? [];
  if (Array.isArray(list) && list.every(isObject)) return list;
  throw new Refusal(400, `${path}${key} must be a list of objects.`);
}

/** One spelling, so that a span sent one way finds its parent or its logs sent another way. */
function hexIds(item: JsonObject, encoding: Encoding): JsonObject {
  const ids: JsonObject = {};
  for (const key of IDS) {
    const given = item[key];
    if (typeof given !== "string") continue;
    const id = encoding === "protobuf" ? Buffer.from(given, "base64").toString("hex") : given;
    ids[key] = /^0*$/.test(id) ? undefined : /^[\da-f]+$/i.test(id) ? id.toLowerCase() : id;
  }
  return ids;
}
