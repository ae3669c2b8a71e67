import { sql } from "../../db/client";
import { quickStatusOfFlag } from "../../query/rulings";

/** Whether reviewers have left the flag `f` standing. */
export const flagStands = sql`${quickStatusOfFlag} <> 'rejected'`;
