import { type Command, InvalidArgumentError } from "commander";
import type { Cap, Ledger, Tokens, Usage } from "@/lib/llm/budget";
import { describeUsage, memoryLedger } from "@/lib/llm/budget";
import { type Endpoint, environmentEndpoint, OPENAI_URL } from "@/lib/llm/endpoint";
import { warn } from "../terminal/output";

export interface ModelOptions {
  prices?: Tokens;
  maxCost?: number;
  maxTokens?: number;
  estimate?: boolean;
  /** Opened already, where one cap covers several steps. Whoever opened it says what was used. */
  spending?: { ledger: Ledger; usage: () => Usage; cap: Cap };
}

export function positiveNumber(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("Give a number above 0.");
  return Number(text);
}

function parsePrices(text: string): Tokens {
  const [, input, output] = /^(\d*\.?\d+),(\d*\.?\d+)$/.exec(text) ?? [];
  if (!input) throw new InvalidArgumentError("Give two prices, as in 0.15,0.60.");
  return { input: Number(input), output: Number(output) };
}

export function withModelOptions(command: Command): Command {
  return command
    .option("--estimate", "print the likely requests, tokens and cost, and send nothing")
    .option("--prices <in,out>", "dollars for a million tokens in, and out", parsePrices)
    .option("--max-cost <dollars>", "stop before spending more; needs --prices", positiveNumber)
    .option("--max-tokens <count>", "stop before using more", positiveNumber)
    .addHelpText("after", "\nThe model is TURNWISE_MODEL, at OPENAI_BASE_URL, with OPENAI_API_KEY.");
}

export function requireEndpoint(model?: string): Endpoint {
  const endpoint = environmentEndpoint(model);
  if (!endpoint) throw new Error("Set TURNWISE_MODEL to the model's name, and OPENAI_BASE_URL if it is not OpenAI's.");
  if (!endpoint.apiKey && endpoint.baseUrl === OPENAI_URL)
    throw new Error("Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model.");
  return endpoint;
}

/** `finish` says what was used. */
export function openSpending({ prices, maxCost, maxTokens, spending }: ModelOptions) {
  if (spending) return { spending, finish: () => {} };
  if (maxCost && !prices) throw new Error("--max-cost needs --prices.");
  const cap = { prices, maxCost, maxTokens };
  const { ledger, usage } = memoryLedger(cap);
  return { spending: { ledger, usage, cap }, finish: () => warn(`Used ${describeUsage(usage(), prices)}.`) };
}

export async function openModel(options: ModelOptions) {
  const endpoint = requireEndpoint();
  const { spending, finish } = openSpending(options);
  const { ModelClient } = await import("@/lib/llm/client");
  warn(`Sending to ${new URL(endpoint.baseUrl).host}.`);
  return { client: new ModelClient(endpoint, spending.ledger), spending, finish };
}
