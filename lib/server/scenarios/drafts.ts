import { draftFrom } from "@/lib/experiment/draft-from-conversation";
import { readYaml, writeYaml } from "@/lib/experiment/scenario-yaml";
import { freeName } from "@/lib/free-name";
import { type Actor, requireRole } from "../access/actor";
import { getConversation } from "../conversations/get";
import { hasHiddenPrompts } from "../query/visibility";
import { findScenario, listScenarios } from "./find";

/** A scenario to begin from, which is not saved. */
export async function draftFromConversation(actor: Actor, datasetId: string, conversationId: string) {
  requireRole(actor, "editor");
  const { conversation } = await getConversation(actor, datasetId, conversationId);
  // Every member can read a scenario, and so could the reviewer from whom these prompts are hidden.
  const { draft, ...remarks } = draftFrom(conversation, await hasHiddenPrompts(conversationId));
  return { yaml: writeYaml({ ...draft, name: freeName(draft.name, await listScenarios(actor)) }), ...remarks };
}

export async function draftCopy(actor: Actor, nameOrId: string) {
  requireRole(actor, "editor");
  const { name, yaml } = await findScenario(actor, nameOrId);
  return {
    yaml: writeYaml(
      { ...Object(readYaml(yaml).data), name: freeName(`${name}-copy`, await listScenarios(actor)) },
      yaml,
    ),
  };
}
