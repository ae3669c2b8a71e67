import { z } from "zod";
import { seatSchema } from "@/lib/experiment/seat";

export const SUITE_REPEATS = 20;

export const suiteDesignSchema = z.object({
  agent: seatSchema,
  /** Put before each scenario's brief, in a model's system prompt. */
  prompt: z.string().optional(),
  /** Their ids, if not all. */
  adversaries: z.array(z.string()).optional(),
  repeats: z.number(),
  seed: z.number(),
});

export type SuiteDesign = z.infer<typeof suiteDesignSchema>;
