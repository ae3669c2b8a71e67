import { z } from "zod";

export const eventSchema = z.enum(["alert.opened", "alert.ended", "monitor.test"]);
export type DeliveryEvent = z.infer<typeof eventSchema>;

export const deliveryStateSchema = z.enum(["pending", "delivered", "failed"]);

/** Nothing of the answer but its status is kept, so a webhook cannot be used to read another server. */
export const trySchema = z.object({
  at: z.string(),
  status: z.number().nullable(),
  error: z.string().nullable(),
  waitsForKey: z
    .boolean()
    .optional()
    .describe("Nothing was sent, since the worker lacks the key to the webhook's secret."),
});
export type Try = z.infer<typeof trySchema>;

/** The waits between tries: about a day in all. */
export const RETRY_SECONDS = [5, 15, 60, 300, 1800, 7200, 18_000, 54_000];
