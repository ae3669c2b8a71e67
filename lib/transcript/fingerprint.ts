import { createHash } from "node:crypto";
import type { Conversation, Turn } from "./conversation";

/**
 * A hash of the whole conversation. Sorting by it is a shuffle that does not depend on the order of files.
 * Turns' times are left out, so that a file stored before they were kept is still known when it comes again.
 */
export function fingerprint({ id, metadata, agents, turns }: Conversation): string {
  return createHash("sha256")
    .update(JSON.stringify([id, metadata, agents, turns.map(withoutTime)]))
    .digest("hex");
}

const withoutTime = (turn: Turn): Turn => (turn.time === undefined ? turn : { ...turn, time: undefined });
