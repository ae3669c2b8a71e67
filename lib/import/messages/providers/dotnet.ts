import { asName, omit } from "../../records/fields";
import type { JsonObject } from "../../records/json";
import { asObject, asObjects } from "../../records/loose-json";

/** Semantic Kernel and Microsoft.Extensions.AI, as .NET writes them. */
export function isDotNetMessage(value: JsonObject): boolean {
  return "Role" in value && Array.isArray(value.Items ?? value.Contents);
}

export function fromDotNet(message: JsonObject): JsonObject[] {
  const role = asName(message.Role) ?? asObject(message.Role).Label;
  const content = asObjects(message.Items ?? message.Contents).map(toPart);
  return [{ ...omit(message, ["Role", "Items", "Contents"]), role, content }];
}

function toPart(item: JsonObject): JsonObject {
  const type = asName(item.$type) ?? "";
  const name = item.FunctionName ?? item.Name;
  const id = item.CallId ?? item.Id;
  if (/^functionCall/i.test(type)) return { type: "tool_call", id, name, arguments: item.Arguments };
  if (/^functionResult/i.test(type)) return { type: "tool_result", id, name, result: item.Result };
  if (typeof item.Text === "string") return { type: /reasoning/i.test(type) ? "reasoning" : "text", text: item.Text };
  const medium = /^(image|audio)/i.exec(type)?.[0].toLowerCase();
  return medium || "Data" in item || "Uri" in item ? { type: medium ?? "file" } : item;
}
