import type { Protocol } from "@/lib/experiment/protocol";

export const baseline: Protocol = { name: "baseline", title: "Baseline", does: "The agents chat with no extra help." };
