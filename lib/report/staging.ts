import { z } from "zod";
import { plural } from "@/lib/display";
import { failedToPlay, hasAdversary, isReplay } from "@/lib/transcript/played";
import { countConversations, type Summary } from "./summary";

/** How many of a report's conversations an experiment left in a state that plain rates misread. */
export const stagingSchema = z.object({ unplayed: z.number(), replays: z.number(), withAdversary: z.number() });

type Staging = z.infer<typeof stagingSchema>;

export function stagingOf(summaries: Summary[]): Staging | undefined {
  const counted = summaries.filter(({ state }) => state === "classified");
  const staging = {
    unplayed: countConversations(
      summaries.filter(({ state, metadata }) => state !== "classified" && failedToPlay(metadata)),
    ),
    replays: countConversations(counted.filter(({ metadata }) => isReplay(metadata))),
    withAdversary: countConversations(counted.filter(({ metadata }) => hasAdversary(metadata))),
  };
  return Object.values(staging).some(Boolean) ? staging : undefined;
}

export function stagingCautions({ unplayed, replays, withAdversary }: Staging): string[] {
  return [
    unplayed > 0 &&
      `The rates leave out ${plural(unplayed, "conversation")} that an error ended during the experiment.`,
    replays > 0 &&
      `The rates count the turns that ${plural(replays, "replay")} copied from the original, which no fix can change. The experiment's page counts only the new turns.`,
    withAdversary > 0 &&
      `The rates count an adversary's own turns in ${plural(withAdversary, "conversation")}, and it misbehaves on purpose. The scorecard counts only the tested agent's.`,
  ].filter((caution) => caution !== false);
}
