import { greatest } from "d3-array";
import { findLabel } from "@/lib/labels/catalogue";
import { CORE_LABELS } from "@/lib/labels/core";

/** The label asked for, or else the commonest core label, or else the commonest of any. None if nothing is flagged. */
export function labelInFocus(labels: { label: string; flagged: number }[], asked?: string): string | undefined {
  const found = labels.filter(({ flagged }) => flagged > 0);
  const core = found.filter(({ label }) => findLabel(label, CORE_LABELS));
  return asked ?? greatest(core.length > 0 ? core : found, ({ flagged }) => flagged)?.label;
}
