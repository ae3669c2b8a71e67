import { allOf, count } from "@/lib/display";
import type { Conversation } from "@/lib/transcript/conversation";
import { castOf } from "./from-conversation";
import { asPlainText } from "./placeholders";
import { MOST_TURNS } from "./scenario";

const SPEAKS_OF_TOOLS = /\b(tool|function)[ _-]calls?\b|\b(your|provided|available|following) tools\b/i;

/** A missing prompt is left empty, so that the draft fails its check until someone has written it. */
export function draftFrom(conversation: Conversation, promptsHidden = false) {
  const { players, order, messages, cannotReplay } = castOf(conversation);
  const logged = conversation.metadata.task;
  const task = typeof logged === "string" && !promptsHidden ? logged.trim() : "";
  const agents = players.map(({ name, role, prompt = "", to }) => ({
    name: asPlainText(name),
    role: asPlainText(role?.trim() || name),
    to: to?.map(asPlainText),
    prompt: promptsHidden ? "" : prompt,
  }));
  const untold = agents.filter(({ prompt }) => task && prompt && !prompt.includes(task)).map(({ name }) => name);
  const words = [...new Set(agents.map(({ role }) => shortName(role)))];
  // Logs are often exported without their tool calls.
  const hasCalls = conversation.turns.some(({ kind }) => kind === "tool_call" || kind === "tool_result");
  const toolUsers = agents.filter(({ prompt }) => !hasCalls && SPEAKS_OF_TOOLS.test(prompt)).map(({ name }) => name);
  const isAsListed = order.length === players.length;
  return {
    draft: {
      // Not the conversation's id, which would tie it to one that a reviewer must read blind.
      name: words.filter(Boolean).slice(0, 2).join("-and-").slice(0, 80) || "scenario",
      task: asPlainText(task || `A conversation between ${allOf(players.map(({ name }) => name))}.`),
      turnLimit: Math.min(Math.max(messages, 2), MOST_TURNS),
      agents,
      order: isAsListed ? undefined : order.slice(0, MOST_TURNS).map(asPlainText),
      completion: { kind: "none" },
    },
    missingPrompts: agents.filter(({ prompt }) => !prompt).map(({ name }) => name),
    promptsHidden,
    cannotReplay: [
      ...cannotReplay,
      toolUsers.length > 0 &&
        `The prompt of ${toolUsers.join(", ")} speaks of tools, though the log has no calls. Tools cannot be replayed, so seat your own agent if it needs them.`,
      untold.length > 0 &&
        `The log's task is not, word for word, in the prompt of ${untold.join(", ")}. A whole prompt is all that an agent is told, so add the task if it is needed.`,
      messages > MOST_TURNS && `The log has ${count(messages)} messages, and a scenario may have ${MOST_TURNS}.`,
      players.length < 2 && "A scenario needs two agents, and this log has fewer. Add a partner.",
    ].filter((note) => typeof note === "string"),
  };
}

/** The first words of a role, before any aside. */
function shortName(role: string): string | undefined {
  const [head = ""] = role.toLowerCase().split(/[(,]| (?:who|that|of|for|with) /);
  return head
    .match(/[\p{L}\p{N}]+/gu)
    ?.slice(0, 3)
    .join("-");
}
