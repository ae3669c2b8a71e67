import { formPath } from "@/components/experiments/choices";
import { protocolsDesignSchema } from "@/lib/experiment/design";
import type { ExperimentDetail } from "@/lib/server/experiments/get";

/** The form with the same choices, on the scenario's latest version, which may be the very change. */
export function againPath({ design, cap }: ExperimentDetail): string | undefined {
  const { scenario, protocols, label, repeats, seed, plant, adversary, asked } = protocolsDesignSchema.parse(design);
  const { teams, seats, mix } = asked ?? {};
  // Only the API takes a whole scenario, or a team of several models in fixed seats.
  if (scenario.id === null || teams?.some((team) => team.length > 1)) return undefined;
  return formPath({
    ...{ scenario: scenario.id, protocols, label: label ?? undefined, plant, adversary },
    ...{ models: teams?.flat(), seats, mix, repeats: String(repeats), seed: String(seed) },
    cap: Object.keys(cap).length > 0 ? cap : undefined,
  });
}
