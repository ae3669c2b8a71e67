import { percent } from "@/lib/display";
import type { Estimate } from "@/lib/stats/intervals";

export function EstimateText({
  estimate,
  format = percent,
}: {
  estimate: Estimate | null;
  format?: (value: number) => string;
}) {
  if (!estimate) return <span className="text-muted">–</span>;
  return (
    <span>
      <b className="font-semibold">{format(estimate.value)}</b>{" "}
      <span className="whitespace-nowrap text-muted text-xs">
        ({format(estimate.low)} to {format(estimate.high)})
      </span>
    </span>
  );
}
