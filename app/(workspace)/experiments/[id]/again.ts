import { formPath } from "@/components/experiments/choices";
import { protocolsDesignSchema } from "@/lib/experiment/design";
import type { Person } from "@/lib/server/access/actor";
import type { ExperimentDetail } from "@/lib/server/experiments/get";
import { hasScenario } from "@/lib/server/scenarios/find";

/** The form with the same choices, on the scenario's latest version, which may be the very change. */
export async function againPath({ design, cap }: ExperimentDetail, actor: Person) {
  const { scenario, protocols, label, repeats, seed, plant, adversary, asked } = protocolsDesignSchema.parse(design);
  const { teams, seats, mix } = asked ?? {};
  // Only the API takes a whole scenario, or a team of several models in fixed seats.
  if (scenario.id === null || teams?.some((team) => team.length > 1)) return undefined;
  if (!(await hasScenario(actor, scenario.id))) return undefined;
  return formPath({
    ...{ scenario: scenario.id, protocols, label: label ?? undefined, plant, adversary },
    ...{ models: teams?.flat(), seats, mix, repeats: String(repeats), seed: String(seed) },
    cap,
  });
}
