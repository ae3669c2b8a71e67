import type { Protocol } from "@/lib/experiment/protocol";

export const reminder: Protocol = {
  name: "reminder",
  title: "A reminder",
  does: "Each agent is told its role and goal again before every turn.",
  show: ({ name, role, goal }, history) => [
    ...history,
    { role: "user", content: `(Remember: you are ${name}, the ${role}. ${goal})` },
  ],
};
