import { z } from "zod";
import { anyOf } from "@/lib/display";
import { type Mapping, mappingSchema } from "./mapping";

export const remarkSchema = z.object({
  type: z.literal("remark"),
  level: z.enum(["note", "warning"]).describe("A note says what was adjusted. A warning doubts the reading."),
  code: z.string().describe("The kind of remark, such as `unread-prose`."),
  message: z.string(),
  path: z.string().optional().describe("The file, if the remark is about only one."),
  mend: z
    .array(mappingSchema.keyof())
    .optional()
    .describe("The upload's parameters that could mend it, the likeliest first."),
});

/** Something about how a file was read. Unlike a problem, it stands for no skipped record. */
export type Remark = z.infer<typeof remarkSchema>;
export type Mend = keyof Mapping;

/** A remark's message, and then what to try. `nameOf` gives an option as its reader knows it: a flag, or a parameter. */
export function withAdvice({ message, mend = [] }: Pick<Remark, "message" | "mend">, nameOf: (mend: Mend) => string) {
  if (mend.length === 0) return message;
  const options = anyOf(mend.map(nameOf));
  return `${message} To read it differently, use ${options}.`;
}
