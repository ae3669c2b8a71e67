import { z } from "zod";
import { seatChoiceSchema } from "@/lib/llm/seat-choice";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { ROTATING } from "@/lib/transcript/played";

/** What is kept of an experiment that compares protocols, beside its trials. */
export const protocolsDesignSchema = z.object({
  scenario: z.object({
    /** Null for one that was sent whole. */
    id: z.string().nullable(),
    name: z.string(),
    version: z.number().nullable(),
  }),
  protocols: z.array(z.string()),
  /** Each team's name, as in `metadata.models`. */
  models: z.array(z.string()),
  repeats: z.number(),
  seed: z.number(),
  plant: z.boolean(),
  adversary: z.string().optional(),
  /** What the report is about. With none, it is the commonest label. */
  label: z.string().nullable(),
  /** Who was to play, as the editor chose it, so that it can be chosen again. */
  asked: z
    .object({
      teams: z.array(z.array(seatChoiceSchema)),
      seats: z.record(z.string(), seatChoiceSchema),
      mix: z.boolean(),
    })
    .partial()
    .optional(),
});

export type ProtocolsDesign = z.infer<typeof protocolsDesignSchema>;

/** Protocols are compared within each team, or else the teams are. `played` has each conversation's metadata. */
export function reportChoices({ protocols, models, label }: ProtocolsDesign, played: Record<string, unknown>[]) {
  const [key, arms] = protocols.length === 1 && models.length > 1 ? ["models", models] : ["protocol", protocols];
  const present = arms.filter((arm) => played.some((metadata) => metadata[key] === arm));
  const baseline = present.find((arm) => arm === "baseline" || arm.endsWith(ROTATING)) ?? present[0];
  return {
    by: METADATA_PREFIX + key,
    within: key === "protocol" && models.length > 1 ? `${METADATA_PREFIX}models` : "none",
    baseline,
    contrast: present.find((arm) => arm !== baseline),
    scenario: "scenario_id",
    primary: label ?? undefined,
  };
}
