import { z } from "zod";

const path = z.string().min(1).max(200);

/** How to read a file. What is not named is found from the values. In a field's path, a dot leads into an object. */
export const mappingSchema = z.object({
  list: path.optional().describe("The list of messages in each record, at any depth."),
  conversation: path.optional().describe("The field that tells conversations apart."),
  speaker: path.optional().describe("The field that names who speaks."),
  text: path.optional().describe("The field that holds what is said."),
  answer: path.optional().describe("A second field of text in each row, which holds the reply."),
  order: path.optional().describe("The field whose numbers or times put the messages in order."),
  speakers: z.array(path).min(1).max(100).optional().describe("In a text transcript, the only names that take turns."),
  encoding: z.string().min(1).max(40).optional().describe("The file's encoding, such as windows-1251."),
});

export type Mapping = z.infer<typeof mappingSchema>;

const FIELD_KEYS = ["list", "conversation", "speaker", "text", "answer", "order"] as const;

/** The part of a mapping that names fields. */
export type Fields = Pick<Mapping, (typeof FIELD_KEYS)[number]>;

/** A mapping that names no field, such as one with only an encoding, leaves the file to the known formats. */
export function namesFields(mapping: Mapping | undefined): mapping is Mapping {
  return FIELD_KEYS.some((key) => mapping?.[key] !== undefined);
}

/** A mapping with nothing in it is no mapping. */
export function unlessEmpty(mapping: Mapping): Mapping | undefined {
  return Object.values(mapping).some((value) => value !== undefined) ? mapping : undefined;
}
