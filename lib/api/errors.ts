import { z } from "zod";

export const ERROR_STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  too_large: 413,
  too_many_tries: 429,
  too_many_turns: 429,
  internal: 500,
  unavailable: 503,
  disk_full: 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

const invalidFieldSchema = z.object({
  path: z.string().describe("Such as `cap.maxCost`. It is empty for the request as a whole."),
  message: z.string(),
});

export type InvalidField = z.infer<typeof invalidFieldSchema>;

export const errorSchema = z
  .object({
    error: z.object({
      code: z.enum(Object.keys(ERROR_STATUS) as ErrorCode[]),
      message: z.string().describe("What went wrong and what to do about it, written for a person."),
      fields: z.array(invalidFieldSchema).optional().describe("The first five fields that are malformed, if any are."),
    }),
  })
  .meta({ id: "Error" });
