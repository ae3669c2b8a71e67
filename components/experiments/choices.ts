import { z } from "zod";
import { commaList, type FormQuery, fromJson, readQuery, writeQuery } from "@/components/ui/form-query";
import type { Cure } from "@/lib/experiment/cures";
import { USUAL_BASELINE } from "@/lib/experiment/power";
import { seatChoiceSchema } from "@/lib/llm/seat-choice";
import { withQuery } from "@/lib/paths";
import { typedCapSchema } from "./prices";

const NEW_EXPERIMENT = "/experiments/new";

/** Numbers stay as typed. */
export const choicesSchema = z.object({
  scenario: z.string(),
  version: z.coerce.number().int().positive().max(1e9).optional(),
  protocols: commaList,
  label: z.string(),
  models: fromJson(z.array(seatChoiceSchema).min(1).max(10)),
  seats: fromJson(z.record(z.string(), seatChoiceSchema)),
  mix: z.stringbool(),
  plant: z.stringbool(),
  adversary: z.string(),
  repeats: z.string(),
  baseline: z.string(),
  seed: z.string(),
  name: z.string(),
  cap: fromJson(typedCapSchema),
});

/** All that the form for comparing protocols holds. */
export type Choices = z.output<typeof choicesSchema>;

export const USUAL_CHOICES: Choices = {
  scenario: "hotel-booking",
  protocols: ["baseline", "reminder"],
  label: "",
  models: [{}],
  seats: {},
  mix: false,
  plant: false,
  adversary: "",
  repeats: "50",
  baseline: String(USUAL_BASELINE),
  seed: "1",
  name: "",
  cap: {},
};

export function readChoices(query: FormQuery): Choices {
  return readQuery<Choices>(choicesSchema.shape, USUAL_CHOICES, query);
}

/** It names even the usual scenario, since an address with no choice in it opens what the tab has kept. */
export function formPath(choices: Partial<Choices>): string {
  return withQuery(
    NEW_EXPERIMENT,
    writeQuery(choices, { ...USUAL_CHOICES, scenario: undefined, protocols: undefined }),
  );
}

export function curePath({ scenario, protocol, plant }: Cure, label: string): string {
  return formPath({ scenario, protocols: ["baseline", protocol.name], label, plant });
}
