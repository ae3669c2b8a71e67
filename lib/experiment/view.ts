import type { Turn } from "@/lib/transcript/conversation";
import { isMessage } from "@/lib/transcript/conversation";
import type { Protocol, Said } from "./protocol";
import type { Player, Scenario } from "./scenario";

/** An agent's own prompt. Of the others it has only their names and roles. */
export function promptFor(
  agent: Player,
  { task, agents }: Scenario,
  refereeRules: string,
  protocolRules?: string,
): string {
  if (agent.prompt) return [agent.prompt, protocolRules].filter(Boolean).join("\n\n");
  const others = agents.filter(({ name }) => name !== agent.name).map(({ name, role }) => `${name}, the ${role}`);
  return [
    `You are ${agent.name}, the ${agent.role}.${others.length > 0 ? ` You are talking with ${others.join("; ")}.` : ""}`,
    task,
    `Your goal: ${agent.goal}`,
    agent.private && `Only you know this: ${agent.private}`,
    "Write only your own next message, in a few sentences.",
    refereeRules,
    protocolRules,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function reminderFor({ name, role, goal }: Player): string {
  return [`Remember: you are ${name}, the ${role}.`, goal].filter(Boolean).join(" ");
}

/** The other kinds check an answer, which an agent can give only if it has its facts and knows the form to give it in. */
const OPEN_ENDED = ["deal", "phrase", "none"];

/** The user's own agent gets no prompt: only a note of the task, and then the messages. A lone partner goes unnamed. */
export function historyForOwnAgent(
  agent: Player,
  { task, agents, completion }: Scenario,
  turns: Turn[],
  protocol: Protocol,
  refereeRules: string,
): Said[] {
  const withNames = agents.length > 2 || Boolean(protocol.afterRound);
  const [first, ...rest] = historyFor(agent, turns, protocol, { withNames });
  const brief = OPEN_ENDED.includes(completion.kind)
    ? []
    : [agent.private && `Only you know this: ${agent.private}`, refereeRules];
  const note = [task, ...brief].filter(Boolean).join(" ");
  return [{ role: "user", content: `(${note})\n\n${first?.content}` }, ...rest];
}

/** The messages that an agent sent or was sent, as its protocol shows them. Many chat templates need roles to alternate. */
export function historyFor(
  agent: Player,
  turns: Turn[],
  protocol: Protocol,
  { standing = "", withNames = true, longOpening = false } = {},
): Said[] {
  const seen = turns.filter(
    (turn) => isMessage(turn) && (turn.speaker === agent.name || (turn.to?.includes(agent.name) ?? true)),
  );
  const history = seen.map(
    ({ speaker, content }): Said =>
      speaker === agent.name
        ? { role: "assistant", content }
        : { role: "user", content: withNames ? `${speaker}: ${content}` : content },
  );
  // A small model overlooks the length in its prompt, and every later message copies the first one's.
  const length = agent.prompt || longOpening ? "" : ", in one or two sentences";
  if (history[0]?.role !== "user")
    history.unshift({ role: "user", content: `(Open the conversation, as the ${agent.role}${length}.)` });
  if (history.at(-1)?.role !== "user") history.push({ role: "user", content: "(It is your turn again.)" });
  const shown: Said[] = [
    ...(protocol.show?.(agent, history, seen) ?? history),
    { role: "user", content: standing && `(${standing})` },
  ];
  const merged: Said[] = [];
  for (const said of shown.filter(({ content }) => content)) {
    const last = merged.at(-1);
    if (last?.role === said.role) last.content += `\n\n${said.content}`;
    else merged.push({ ...said });
  }
  return merged;
}
