import type { ImportSummary } from "@/lib/server/imports/list";

/** Whether it holds an experiment's conversations, which came from no file and no live turns. */
export function isPlayed({ bytes, added, expired, lastTurnAt }: ImportSummary): boolean {
  return bytes === 0 && added + expired > 0 && !lastTurnAt;
}
