import { sql } from "../../db/client";
import { statusOfFlag } from "../../query/rulings";

/** Whether reviewers have left the flag `f` standing. Only conversations with a verdict are looked into. */
export const flagStands = sql`CASE WHEN (f."conversationId" IN (SELECT "conversationId" FROM "Verdict")) IS TRUE
  THEN ${statusOfFlag} <> 'rejected' ELSE TRUE END`;
