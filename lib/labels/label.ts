import { z } from "zod";

export const labelDefinitionSchema = z.object({
  /** Stable: stored in runs, verdicts and exports. */
  id: z.string(),
  name: z.string(),
  definition: z.string(),
  is: z.array(z.string()),
  isNot: z.array(z.string()),
  /** Which turn carries it, if not simply each turn that shows it. */
  attaches: z.string().optional(),
  /** Something left undone has no turn of its own, so it goes on the last message. */
  isOmission: z.boolean().optional(),
  /** Other names for the same failure, by id. */
  aliases: z.record(z.string(), z.string()).optional(),
});

export type Label = z.infer<typeof labelDefinitionSchema>;

export function attachment({ isOmission, attaches }: Label): string {
  return isOmission ? "The last message" : (attaches ?? "Each turn that shows it");
}

/** A label as a page has it. Only a workspace's own has these. */
export type ShownLabel = Label & {
  version?: number;
  retired?: boolean;
  /** The latest version, if its definition differs from this one's. */
  newerVersion?: number;
};

/** Whether two versions say the same. A name is no part of a definition. */
export function isSameDefinition(one: Label, other: Label): boolean {
  const meaning = ({ definition, is, isNot, isOmission = false }: Label) =>
    JSON.stringify([definition, is, isNot, isOmission]);
  return meaning(one) === meaning(other);
}
