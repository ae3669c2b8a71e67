import { z } from "zod";
import { tokensSchema } from "./budget";

/** The id of the endpoint that OPENAI_BASE_URL and TURNWISE_MODEL name. */
export const SERVER_ENDPOINT = "server";

const name = z
  .string()
  .trim()
  .min(1, "Enter a name.")
  .max(200, "Use at most 200 characters.")
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, "Leave control characters out of a name.");

/** Who is to answer for an agent, as an editor chooses it. It can name no address and no key. */
export const seatChoiceSchema = z.strictObject({
  endpoint: name.optional().describe("A saved endpoint's id or name. The default is the one marked `isDefault`."),
  model: name.optional().describe("The default is the endpoint's own."),
});

export type SeatChoice = z.infer<typeof seatChoiceSchema>;

/** A choice as it stood when a job began. It holds no address and no key, so it may be stored and shown. */
export const pinnedSeatSchema = z.object({
  endpoint: z.string(),
  /** The endpoint's name at the time. */
  name: z.string(),
  model: z.string(),
  ownAgent: z.boolean(),
  /** A hash of the address, which tells when the endpoint has come to mean something else. */
  fingerprint: z.string(),
  /** Those saved with the endpoint, if the job asks the model that they are for. */
  prices: tokensSchema.optional(),
});

export type PinnedSeat = z.infer<typeof pinnedSeatSchema>;
