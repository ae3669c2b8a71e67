import type { StartSource } from "@/lib/transcript/start";
import { sql } from "../db/client";

export interface Start {
  startedAt: string;
  startedFrom: StartSource;
}

/** The columns of a `Start`, for the conversation `c`. */
export const startColumns = sql`
  to_char(c."startedAt" AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS "startedAt", c."startedFrom"::text`;
