import { z } from "zod";

/** Who answers for an agent. */
export const seatSchema = z.strictObject({
  /** A name that whoever plays the trial can resolve, never an address. Left out for the default endpoint. */
  endpointId: z.string().min(1).optional(),
  model: z.string(),
  /** The user's own agent, which has its own prompt and tools and is sent only the conversation. */
  own: z.boolean().optional(),
});

export type Seat = z.infer<typeof seatSchema>;

export function toSeat(model: string | Seat): Seat {
  return typeof model === "string" ? { model } : model;
}
