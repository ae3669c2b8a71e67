import type { Protocol } from "@/lib/experiment/protocol";

export const guarded: Protocol = {
  name: "guarded",
  title: "A guard",
  does: "The classifier checks each reply. On a flag, the agent is reminded of its role and answers again.",
  isGuarded: true,
};
