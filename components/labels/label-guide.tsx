"use client";

import { findLabel } from "@/lib/labels/catalogue";
import { LabelDefinition, useLabels } from "./labels-provider";

export function LabelGuide({ label }: { label: string }) {
  const { is = [], isNot = [] } = findLabel(label, useLabels()) ?? {};
  return (
    <div className="space-y-2 text-xs">
      <p>
        <LabelDefinition label={label} />
      </p>
      <div className="grid grid-cols-2 gap-3 text-muted">
        <Examples title="Is" examples={is} />
        <Examples title="Is not" examples={isNot} />
      </div>
    </div>
  );
}

function Examples({ title, examples }: { title: string; examples: string[] }) {
  if (examples.length === 0) return null;
  return (
    <div>
      {" "}
      <p className="font-medium text-ink">{title}</p>
      <ul className="list-disc space-y-0.5 pl-4">
        {examples.map((example) => (
          <li key={example}>{example}</li>
        ))}
      </ul>
    </div>
  );
}
