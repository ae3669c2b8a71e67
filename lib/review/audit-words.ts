import { clip, count, plural } from "@/lib/display";
import { whichConversations } from "@/lib/transcript/filter-words";

export function describeNotBlind(readings: number): string {
  const [verb, them] = readings === 1 ? ["was", "that conversation"] : ["were", "those conversations"];
  return `${plural(readings, "reading")} ${verb} not blind: the reader had already seen ${them}, and may remember the flags.`;
}

/** Empty if there are no filters. */
export function describeFilters(filters: Record<string, string>): string {
  const which = whichConversations(filters, (value) => clip(value, 60));
  return which && `It covers only conversations ${which}.`;
}

export interface Standing {
  /** Conversations read at least once. */
  read: number;
  counted: number;
  /** A name is null for someone who has still to read blind. */
  groupsWithoutRate: (string | null)[];
  givesRate: boolean;
}

/** What an audit that is not finished amounts to. */
export function describeStanding({ read, counted, groupsWithoutRate, givesRate }: Standing): string {
  if (read === 0) return "No conversation has been read, so the audit gives no checked rate.";
  const sentences = [`Conversations that count as a random sample: ${count(counted)} of the ${count(read)} read.`];
  if (counted < read) sentences.push("The others come after an unread one in the random order, and change no rate.");
  if (!givesRate) {
    sentences.push("That gives no checked rate: a group needs a reading among both its flagged and unflagged ones.");
  } else if (groupsWithoutRate.length > 0) {
    const named = groupsWithoutRate.flatMap((group) => (group === null ? [] : clip(group, 60)));
    const names = named.join(", ") || plural(groupsWithoutRate.length, "group");
    sentences.push(`That gives no checked rate for ${names}, or for the whole, but does for the other groups.`);
  } else sentences.push("That gives a checked rate, with a wider interval than the whole sample would.");
  return sentences.join(" ");
}
