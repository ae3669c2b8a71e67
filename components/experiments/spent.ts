import { describeSpend, describeUsage } from "@/lib/llm/budget";
import { describeLimits } from "@/lib/llm/cap-words";
import type { ExperimentDetail } from "@/lib/server/experiments/get";

/** While it plays, tokens that are not reported are mostly those of requests under way, and so are left out. */
export function describeSpent({ state, usage, cap }: Pick<ExperimentDetail, "state" | "usage" | "cap">): string {
  const { prices } = cap;
  const spent = state === "playing" ? describeSpend(usage.requests, usage.used, prices) : describeUsage(usage, prices);
  const limits = describeLimits(cap);
  return `Used ${spent}. ${limits.length > 0 ? `The cap is ${limits.join(" and ")}.` : "There is no cap."}`;
}
