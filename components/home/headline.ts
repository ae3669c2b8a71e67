import { greatest } from "d3-array";
import { percent, plural } from "@/lib/display";
import { CORE_LABELS } from "@/lib/labels/core";
import type { HomeDataset } from "@/lib/server/analytics/home/get";
import { wilson } from "@/lib/stats/intervals";

/** Names the rate whose interval starts highest, so that one flag in a tiny dataset does not lead the page. */
export function headline(datasets: HomeDataset[]): string {
  const classified = datasets.filter(({ rates }) => rates.classified > 0);
  if (classified.length === 0) return "There are no rates to show yet.";
  const flagged = classified.flatMap(({ name, rates }) =>
    CORE_LABELS.map((label) => ({ name, label, hits: rates.flagged[label.id] ?? 0, of: rates.classified })),
  );
  const top = greatest(
    flagged.filter(({ hits }) => hits > 0),
    ({ hits, of }) => wilson(hits, of)?.low,
  );
  if (!top) return "None of the four core failures is flagged in any classified conversation.";
  return `${top.label.name} in ${top.name} stands out most: it is flagged in ${percent(top.hits / top.of)} of ${plural(top.of, "classified conversation")}.`;
}
