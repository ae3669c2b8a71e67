import type { Protocol } from "@/lib/experiment/protocol";
import { reminderFor } from "@/lib/experiment/view";

export const reminder: Protocol = {
  name: "reminder",
  title: "A reminder",
  does: "Each agent is reminded of its role and goal before each turn.",
  show: (agent, history) => [...history, { role: "user", content: `(${reminderFor(agent)})` }],
};
