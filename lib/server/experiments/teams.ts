import { summariseResults } from "@/lib/classify/summarise";
import { compareTeams, type TeamComparison, type TeamPlay } from "@/lib/experiment/teams";
import { metadataGroup } from "@/lib/transcript/metadata";
import type { Actor } from "../access/actor";
import { listTrials, scanExperiment } from "./scan";

/** A mixed team against the teams on one model, by the main run unless another is named. Empty if there is no such pair. */
export async function getTeamComparisons(
  actor: Actor,
  id: string,
  label: string,
  runId?: string,
): Promise<TeamComparison[]> {
  const trials = await listTrials(actor, id);
  const teams = new Set(trials.map(({ metadata }) => metadataGroup(metadata, "models")));
  if (teams.size < 2 || ![...teams].some((team) => team.includes("+"))) return [];
  // These have no conversation, and are here so that their seeds are said to be left out.
  const plays: TeamPlay[] = trials
    .filter(({ state }) => state === "failed")
    .map(({ metadata }) => ({ state: "failed", metadata, agents: [], flags: [] }));
  for await (const { conversation, results, isScored } of scanExperiment(actor, id, runId)) {
    const { state, flags } = summariseResults(conversation, results);
    const agents = conversation.agents.map(({ model }) => ({ model }));
    plays.push({ state: isScored ? state : "unclassified", metadata: conversation.metadata, agents, flags });
  }
  return compareTeams(plays, label);
}
