import { count } from "@/lib/display";
import { protocolNamed } from "../protocols";
import type { Cut } from "./cut";
import type { ReplaySettings } from "./plan";

const NAMED_MODELS = 3;

export const GUARD_CAUTION =
  "The guard rejects what the built-in classifier flags, so that classifier, or one tuned from it, will find less even if the agent is no better. Have the LLM judge read the replays.";

/** How the replays will differ from what was logged. */
export function cautionsFor(cuts: Cut[], settings: ReplaySettings): string[] {
  const { seat, fixedSeat = seat, edit } = settings;
  const withTools = cuts.filter(({ usesTools }) => usesTools).length;
  const others = cuts.filter(({ cannotReplay, usesTools }) => cannotReplay.length > Number(usesTools)).length;
  const ofAll = (some: number) => `${count(some)} of the ${count(cuts.length)} conversations`;
  const notes =
    cuts.length === 1
      ? (cuts[0]?.cannotReplay ?? [])
      : [
          others > 0 &&
            `In ${ofAll(others)}, system messages came after the start, or agents chose who got each message. Neither is replayed.`,
          withTools > 0 &&
            `Tools were used in ${ofAll(withTools)}. They cannot be replayed: a model in these seats has none, and may make up what they would return.`,
        ];
  return [
    modelNote(cuts, settings),
    ...notes,
    withTools > 0 &&
      !(seat.own && fixedSeat.own) &&
      "A model is sent its own earlier tool calls and their results as text, and no call is made again.",
    withTools > 0 &&
      (seat.own || fixedSeat.own) &&
      "Your own agent is sent the earlier messages, without tool calls or results.",
    protocolNamed(settings.protocol ?? "baseline").isGuarded && GUARD_CAUTION,
    edit &&
      "Both sides are scored against the prompt as it was, which is the one that their transcripts show. Only the agent sees the edit.",
  ].filter((note) => typeof note === "string");
}

function modelNote(cuts: Cut[], { seat }: ReplaySettings): string | undefined {
  if (seat.own)
    return "Your own agent answers with its own prompt, model and tools, which may have changed since the log.";
  const named = [...new Set(cuts.flatMap(({ agent }) => agent.model ?? []))];
  const others = named.filter((model) => model !== seat.model);
  const listed = `${others.slice(0, NAMED_MODELS).join(", ")}${others.length > NAMED_MODELS ? " and others" : ""}`;
  if (others.length > 0)
    return `The log names ${listed}, but the model here is ${seat.model}, so even “as it was” is not quite the agent that failed.`;
  if (cuts.every(({ agent }) => agent.model)) return undefined;
  const where = named.length > 0 ? "Some logs do" : "The log does";
  return `${where} not name the flagged agent's model, so ${seat.model} may not be the one that failed.`;
}
