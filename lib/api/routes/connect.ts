import { z } from "zod";
import { newDataset } from "./datasets";
import { namedSchema } from "./inputs";
import { count, timestamp } from "./outputs";
import type { RouteGroup } from "./route";

const ingestToken = z.object({ id: z.string(), name: z.string() });

export const connectRoutes = {
  "GET /api/v1/datasets/{id}/ingest-tokens": {
    summary: "List a dataset's ingest tokens",
    role: "editor",
    output: z.object({ tokens: z.array(ingestToken.extend({ madeBy: z.string(), createdAt: timestamp })) }),
  },
  "POST /api/v1/datasets/{id}/ingest-tokens": {
    summary: "Make an ingest token",
    description: "It can send turns, traces and logs to this dataset and call the guard, and can do nothing else.",
    role: "editor",
    body: namedSchema,
    status: 201,
    output: ingestToken.extend({ token: z.string().describe("It is shown only this once.") }),
  },
  "DELETE /api/v1/datasets/{id}/ingest-tokens/{tokenId}": { summary: "Revoke an ingest token", role: "editor" },
  "GET /api/v1/datasets/{id}/connection": {
    summary: "See whether live turns are arriving",
    role: "editor",
    output: z.object({
      lastTurnAt: timestamp.nullable().describe("When the last live turn arrived."),
      spans: count.describe("How many spans have arrived."),
      whyNoTurns: z
        .object({
          reason: z.enum(["waiting", "waiting-for-parent", "no-content", "no-model-spans", "unreadable"]),
          message: z.string(),
        })
        .nullable()
        .describe("Set while traces or logs have arrived and none has given a turn."),
    }),
  },
  "POST /api/v1/sample-replay": {
    summary: "Replay the sample as a live stream, into a new dataset",
    description: "The conversations are model-written and their times are made up. The dataset comes with a monitor.",
    role: "editor",
    status: 201,
    output: newDataset,
  },
  "PUT /api/v1/datasets/{id}/replay": {
    summary: "Stop a replay, or let it go on",
    role: "editor",
    body: z.strictObject({ playing: z.boolean() }),
  },
} satisfies RouteGroup;
