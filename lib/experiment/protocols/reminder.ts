import type { Protocol } from "@/lib/experiment/protocol";
import { reminderFor } from "@/lib/experiment/view";

export const reminder: Protocol = {
  name: "reminder",
  show: (agent, history) => [...history, { role: "user", content: `(${reminderFor(agent)})` }],
};
