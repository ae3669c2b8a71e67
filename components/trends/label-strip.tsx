"use client";

import clsx from "clsx";
import { TrendingDown, TrendingUp } from "lucide-react";
import { LabelTag } from "@/components/labels/label-tag";
import { Button } from "@/components/ui/button";
import { useUrlState } from "@/components/ui/url-state";
import { NO_POINT } from "@/lib/api/routes/drift-point";
import { percent } from "@/lib/display";

interface Props {
  /** `rose` is given only for a label whose rate has shifted. */
  labels: { label: string; rate: number; rose?: boolean }[];
  focus: string;
}

/** Each label that was found, so that a rise in one is not missed while the chart shows another. */
export function LabelStrip({ labels, focus }: Props) {
  const url = useUrlState();
  if (labels.length < 2) return null;
  return (
    <ul aria-label="Each label's rate over the whole chart" className="flex flex-wrap gap-x-1">
      {labels.map(({ label, rate, rose }) => (
        <li key={label}>
          <Button
            tone="quiet"
            aria-pressed={label === focus}
            className={clsx(label === focus && "bg-wash text-ink!")}
            onClick={() => url.set({ ...NO_POINT, label })}
          >
            <LabelTag label={label} />
            <span className="font-normal tabular-nums">{percent(rate)}</span>
            {rose !== undefined && (
              <span className="inline-flex items-center gap-1 text-ink">
                {rose ? <TrendingUp className="size-3.5" /> : <TrendingDown className="size-3.5" />}
                {rose ? "rose" : "fell"}
              </span>
            )}
          </Button>
        </li>
      ))}
    </ul>
  );
}
