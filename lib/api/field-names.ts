import { capital } from "@/lib/display";

/** What the forms call the fields whose keys do not say it. The longest ending of a field's path counts. */
const NAMES = new Map([
  ["maxCost", "Cap in dollars"],
  ["maxTokens", "Cap in tokens"],
  ["prices.input", "The price for a million tokens in"],
  ["prices.output", "The price for a million tokens out"],
  ["teach", "Conversations for the judge to read"],
  ["size", "Conversations to read"],
  ["doubleShare", "Percent read by two reviewers"],
  ["baseUrl", "Address"],
  ["apiKey", "API key"],
  ["current", "Current password"],
  ["code", "Set-up code"],
  ["expiresInDays", "Expiry"],
  ["is", "Examples that count"],
  ["isNot", "Examples that do not count"],
  ["q", "Search"],
]);

export function fieldName(path: PropertyKey[]): string {
  const last = path.at(-1);
  if (last === undefined) return "The request";
  if (typeof last === "number") return `${fieldName(path.slice(0, -1))} (item ${last + 1})`;
  const key = String(last);
  return NAMES.get(path.slice(-2).join(".")) ?? NAMES.get(key) ?? asWords(key);
}

/** `datasetIds` is "Datasets". */
function asWords(key: string): string {
  const words = key.replace(/Id(s?)$/, "$1").replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return capital(words);
}
