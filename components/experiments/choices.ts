import { z } from "zod";
import type { Cure } from "@/lib/experiment/cures";
import { USUAL_BASELINE } from "@/lib/experiment/power";
import { capSchema } from "@/lib/llm/budget";
import { seatChoiceSchema } from "@/lib/llm/seat-choice";
import { withQuery } from "@/lib/paths";

const NEW_EXPERIMENT = "/experiments/new";

function fromJson<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((text) => {
    try {
      return JSON.parse(String(text));
    } catch {
      return undefined;
    }
  }, schema);
}

const flag = z.stringbool().catch(false);

/** A value that makes no sense gives way to its default, so that an old link still opens. Numbers stay as typed. */
const choicesSchema = z.object({
  scenario: z.string().catch("hotel-booking"),
  version: z.coerce.number().int().positive().max(1e9).optional().catch(undefined),
  protocols: z
    .string()
    .transform((names) => names.split(","))
    .catch(["baseline", "reminder"]),
  label: z.string().catch(""),
  models: fromJson(z.array(seatChoiceSchema).min(1).max(10)).catch([{}]),
  seats: fromJson(z.record(z.string(), seatChoiceSchema)).catch({}),
  mix: flag,
  plant: flag,
  adversary: z.string().catch(""),
  repeats: z.string().catch("50"),
  baseline: z.string().catch(String(USUAL_BASELINE)),
  seed: z.string().catch("1"),
  name: z.string().catch(""),
  cap: fromJson(capSchema).optional().catch(undefined),
});

/** All that the form for comparing protocols holds. */
export type Choices = z.output<typeof choicesSchema>;

export function readChoices(query: Record<string, string | undefined>): Choices {
  return choicesSchema.parse(query);
}

export function formPath(choices: Partial<Choices>): string {
  const usual: Record<string, unknown> = { ...readChoices({}), scenario: undefined, protocols: undefined };
  const changed = Object.entries({ ...choices, protocols: choices.protocols?.join() })
    .filter(([name, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(usual[name]))
    .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
  return withQuery(NEW_EXPERIMENT, Object.fromEntries(changed));
}

export function curePath({ scenario, protocol, plant }: Cure, label: string): string {
  return formPath({ scenario, protocols: ["baseline", protocol.name], label, plant });
}
