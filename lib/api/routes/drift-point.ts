import { z } from "zod";
import { textSchema } from "./inputs";

const names = z.array(textSchema).max(20);

function isListOfNames(text: string): boolean {
  try {
    return names.safeParse(JSON.parse(text)).success;
  } catch {
    return false;
  }
}

export function namesIn(list: string): string[] {
  return names.parse(JSON.parse(list));
}

export function turnRange(text: string): [from: number, to: number] {
  const [from = 1, to = from] = text.split("-").map(Number);
  return [from, to];
}

/** The filters that name a point of the drift chart. */
export const driftPointShape = {
  ownTurn: z
    .string()
    .regex(/^[1-9]\d{0,8}(-[1-9]\d{0,8})?$/, "Give a turn such as 3, or a range such as 3-7.")
    .refine((text) => !(turnRange(text)[0] > turnRange(text)[1]), "Put the earlier turn first.")
    .optional()
    .describe(
      "Keeps conversations with a flag on this one of its speaker's own messages, counted from 1, or in a range such as `3-7`.",
    ),
  split: textSchema
    .regex(/^(role|model|meta\..+)$/s, "Give role, model or meta.KEY.")
    .optional()
    .describe(
      "What `line` and `otherThan` name: `model`, `meta.KEY`, or by default `role`, which is an agent's name if it has no role.",
    ),
  line: textSchema
    .min(1)
    .optional()
    .describe("Keeps conversations with a flag whose speaker has this value of `split`, or `(none)`."),
  otherThan: z
    .string()
    .refine(isListOfNames, 'Give a JSON list of up to 20 names, such as ["buyer","seller"].')
    .optional()
    .describe("A JSON list of values of `split`. Keeps conversations with a flag whose speaker has none of them."),
};

export type DriftPointQuery = z.infer<z.ZodObject<typeof driftPointShape>>;

export const NO_POINT = { ownTurn: undefined, line: undefined, otherThan: undefined };

export function namesPoint({ ownTurn, line, otherThan }: DriftPointQuery): boolean {
  return Boolean(ownTurn || line || otherThan);
}
