import { count } from "@/lib/display";
import { describeSpend, describeUsage } from "@/lib/llm/budget";
import type { ExperimentDetail } from "@/lib/server/experiments/get";

/** While it plays, tokens that are not reported are mostly those of requests under way, and so are left out. */
export function describeSpent({ state, usage, cap }: Pick<ExperimentDetail, "state" | "usage" | "cap">): string {
  const { prices, maxCost, maxTokens } = cap;
  const spent = state === "playing" ? describeSpend(usage.requests, usage.used, prices) : describeUsage(usage, prices);
  const limits = [
    maxCost && `$${maxCost < 0.01 ? maxCost : maxCost.toFixed(2)}`,
    maxTokens && `${count(maxTokens)} tokens`,
  ].filter(Boolean);
  return `Used ${spent}. ${limits.length > 0 ? `The cap is ${limits.join(" and ")}.` : "There is no cap."}`;
}
