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

const isMoment = (text: string) => z.iso.datetime().safeParse(text).success && !text.startsWith("0000");

export function spanIn(text: string): [start: string, end: string] {
  const [start = "", ...rest] = text.split("/");
  return [start, rest.join("/")];
}

/** The filters that name a point of the drift chart, or of a trend. */
export const driftPointShape = {
  ownTurn: z
    .string()
    .regex(/^[1-9]\d{0,8}(-[1-9]\d{0,8})?$/, "Give a turn such as 3, or a range such as 3-7.")
    .refine((text) => !(turnRange(text)[0] > turnRange(text)[1]), "Put the earlier turn first.")
    .optional()
    .describe(
      "Keeps conversations with a flag on this one of its speaker's own messages, counted from 1, or in a range such as `3-7`.",
    ),
  during: z
    .string()
    .refine(
      (text) => spanIn(text).every(isMoment),
      "Give two times in UTC, as 2026-03-01T00:00:00Z/2026-03-02T00:00:00Z.",
    )
    .optional()
    .describe("`START/END`, as a trend's point gives them. Keeps conversations with a flag that began in that step."),
  split: textSchema
    .regex(/^(role|agent|model|meta\..+)$/s, "Give role, agent, model or meta.KEY.")
    .optional()
    .describe(
      "What `line` and `otherThan` name: `agent`, `model`, `meta.KEY`, or by default `role`, which is an agent's name if it has no role.",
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

export const NO_POINT = { ownTurn: undefined, during: undefined, line: undefined, otherThan: undefined };

export function namesPoint({ ownTurn, during, line, otherThan }: DriftPointQuery): boolean {
  return Boolean(ownTurn || during || line || otherThan);
}
