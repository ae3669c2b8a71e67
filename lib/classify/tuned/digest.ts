import { createHash, type Hash } from "node:crypto";
import type { ClassifierInput } from "../contract";

// These hash all that the built-in classifier reads, and no more. An agent with only a name counts once it speaks.

function hashSetting({ task = "", agents }: ClassifierInput, space: string): Hash {
  const cast = agents.flatMap(({ name, role, instructions }) =>
    role || instructions ? [[name, role, instructions]] : [],
  );
  return createHash("sha256").update(JSON.stringify([space, task, cast]));
}

function addTurn(hash: Hash, { speaker, content, kind = "message", to = [] }: ClassifierInput["turns"][number]): Hash {
  return hash.update(JSON.stringify([speaker, content, kind, to]));
}

/** The same for two conversations only if their first `count` turns must get the same reading in this space. */
export function digestOf(conversation: ClassifierInput, count: number, space: string): Buffer {
  return conversation.turns.slice(0, count).reduce(addTurn, hashSetting(conversation, space)).digest();
}

/** That digest after each turn. */
export function runningDigests(conversation: ClassifierInput, space: string): Buffer[] {
  const hash = hashSetting(conversation, space);
  return conversation.turns.map((turn) => addTurn(hash, turn).copy().digest());
}
