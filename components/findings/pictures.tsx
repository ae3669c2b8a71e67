import { max } from "d3-array";
import { labelColour } from "@/components/labels/label-colour";
import { count, percent } from "@/lib/display";
import type { Concentration, RateFinding } from "@/lib/findings/finding";

/** The turn at which each flagged conversation is first flagged. */
export function Onsets({ finding: { label, onsets, turnsPerSpan } }: { finding: RateFinding }) {
  const tallest = max(onsets) ?? 0;
  if (tallest === 0) return null;
  const peak = onsets.indexOf(tallest) * turnsPerSpan + 1;
  return (
    <span role="img" aria-label={`First flags by turn. They are commonest around turn ${peak}.`} className="block">
      <span className="flex h-12 items-end gap-px border-b">
        {[...onsets.entries()].map(([span, conversations]) => (
          <span
            key={span}
            className="flex-1 rounded-t-xs"
            style={{ height: `${(100 * conversations) / tallest}%`, background: labelColour(label) }}
          />
        ))}
      </span>
      <span className="flex justify-between text-muted text-xs tabular-nums">
        <span>1</span>
        <span>Turn of the first flag</span>
        <span>{onsets.length * turnsPerSpan}</span>
      </span>
    </span>
  );
}

function Bar({ name, flagged, total, colour }: Concentration["inside"] & { colour?: string }) {
  return (
    <span className="grid grid-cols-[minmax(0,1fr)_4.5rem_4.5rem] items-center gap-x-2 text-muted text-xs tabular-nums">
      <span className="truncate text-right" title={name}>
        {name}
      </span>
      <span role="img" aria-label={percent(flagged / total)} className="h-2 rounded-xs bg-line">
        <span
          className="block h-full rounded-xs bg-muted"
          style={{ width: `${(100 * flagged) / total}%`, background: colour }}
        />
      </span>
      <span className="whitespace-nowrap">
        {count(flagged)}/{count(total)}
      </span>
    </span>
  );
}

export function RateBar({ finding: { label, flagged, total } }: { finding: RateFinding }) {
  return <Bar name="flagged" flagged={flagged} total={total} colour={labelColour(label)} />;
}

export function Contrast({ finding: { label, unit, inside, outside } }: { finding: Concentration }) {
  return (
    <span className="block">
      <Bar {...inside} colour={labelColour(label)} />
      <Bar {...outside} />
      {unit === "agent" && <span className="block text-right text-muted text-xs">Counts are of agents</span>}
    </span>
  );
}
