import type { Protocol } from "@/lib/experiment/protocol";

export const guarded: Protocol = { name: "guarded", isGuarded: true };
