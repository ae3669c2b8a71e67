import { type DriftPointQuery, namesIn, turnRange } from "@/lib/api/routes/drift-point";
import { type Conversation, isMessage } from "@/lib/transcript/conversation";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { metadataGroup, NO_VALUE } from "@/lib/transcript/metadata";

/** For each turn of a loaded conversation, what `behindPoint` says of a flag on it in SQL. */
export function turnsBehindPoint({ agents, metadata, turns }: Conversation, query: DriftPointQuery): boolean[] {
  const { ownTurn, split = "role", line, otherThan } = query;
  const [from, to] = ownTurn ? turnRange(ownTurn) : [0, Number.POSITIVE_INFINITY];
  const others = otherThan ? namesIn(otherThan) : [];
  const lineOf = (speaker: string) => {
    const agent = agents.find(({ name }) => name === speaker);
    if (split === "agent") return speaker;
    if (split === "role") return agent?.role || speaker;
    return (
      (split === "model" ? agent?.model : metadataGroup(metadata, split.slice(METADATA_PREFIX.length))) || NO_VALUE
    );
  };
  const spoken = new Map<string, number>();
  return turns.map((turn) => {
    const own = (spoken.get(turn.speaker) ?? 0) + Number(isMessage(turn));
    spoken.set(turn.speaker, own);
    const name = lineOf(turn.speaker);
    return from <= own && own <= to && (!line || name === line) && !others.includes(name);
  });
}
