import type { Answer } from "@/lib/report/answer";
import { OWN_WORK_WARNING } from "@/lib/report/guarding";

/** What the list of experiments may repeat of a saved report's answer. */
export function listedVerdict({ verdict, detail }: Answer, isMixedTeam: boolean): string | undefined {
  // With several protocols the report compares those, while the experiment's page answers whether mixing helped.
  if (isMixedTeam && !verdict.startsWith("Mixing the models")) return undefined;
  return detail.includes(OWN_WORK_WARNING) ? `${verdict} The guard marked its own work.` : verdict;
}
