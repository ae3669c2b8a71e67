"use client";

import { useState } from "react";
import { LabelTag } from "@/components/labels/label-tag";
import { useLabelName } from "@/components/labels/labels-provider";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { type Threshold, ThresholdDialog } from "./threshold-dialog";

export function ThresholdList({ thresholds }: { thresholds: Threshold[] }) {
  const labelName = useLabelName();
  const [open, setOpen] = useState<Threshold>();
  return (
    <Section
      title="Thresholds"
      note="Raise one for fewer false alarms, or lower it for fewer misses. You see what would change before you set it."
    >
      <ul className="grid grid-cols-1 gap-x-16 lg:grid-cols-2">
        {thresholds.map((threshold) => (
          <li key={threshold.label} className="-mt-px flex items-center gap-3 border-y py-1">
            <span className="flex min-w-0 grow font-medium *:whitespace-normal!">
              <LabelTag label={threshold.label} />
            </span>
            {threshold.isSetByEditor && <span className="text-muted text-xs">set by an editor</span>}
            <span className="tabular-nums">{threshold.current.toFixed(2)}</span>
            <Button
              tone="quiet"
              aria-label={`Change the threshold: ${labelName(threshold.label)}`}
              onClick={() => setOpen(threshold)}
            >
              Change
            </Button>
          </li>
        ))}
      </ul>
      {open && <ThresholdDialog threshold={open} onClose={() => setOpen(undefined)} />}
    </Section>
  );
}
