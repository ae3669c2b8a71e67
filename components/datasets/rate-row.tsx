"use client";

import clsx from "clsx";
import { labelColour } from "@/components/labels/label-colour";
import { LabelTag } from "@/components/labels/label-tag";
import { useUrlState } from "@/components/ui/url-state";
import { count, percent } from "@/lib/display";
import { wilson } from "@/lib/stats/intervals";

interface Props {
  label: string;
  flagged: number;
  classified: number;
  isInFocus: boolean;
}

/** One label's rate and interval. A click puts the label in focus. */
export function RateRow({ label, flagged, classified, isInFocus }: Props) {
  const url = useUrlState();
  const { value = 0, low = 0, high = 0 } = wilson(flagged, classified) ?? {};
  return (
    <button
      type="button"
      aria-current={isInFocus}
      onClick={() => url.set({ label })}
      className={clsx(
        "grid w-full grid-cols-[8.5rem_1fr_2.5rem] xl:grid-cols-[10.5rem_1fr_2.5rem] items-center gap-x-3 rounded-r-md px-2 py-1 text-left tabular-nums hover:bg-wash",
        isInFocus && "bg-wash shadow-[inset_2px_0_var(--ink)]",
      )}
    >
      <span className="row-span-2 flex font-medium *:whitespace-normal!">
        <LabelTag label={label} />
      </span>
      <span className="relative mt-1.5 h-2 rounded-xs bg-line">
        <span
          className="absolute inset-y-0 rounded-xs"
          style={{ width: `${100 * value}%`, background: labelColour(label) }}
        />
        <span
          className="absolute top-[3.5px] h-px bg-ink"
          style={{ left: `${100 * low}%`, width: `${100 * (high - low)}%` }}
        />
      </span>
      <span className="row-span-2 text-right font-semibold">{percent(value)}</span>
      <span className="mt-0.5 text-muted text-xs">
        {count(flagged)} of {count(classified)} · {percent(low)} to {percent(high)}
      </span>
    </button>
  );
}
