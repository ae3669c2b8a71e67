import { BUILTIN_LABELS, findLabel } from "@/lib/labels/catalogue";
import { labelColour, labelPlace } from "./label-colour";
import { LabelIcon } from "./label-icon";
import { LabelName } from "./labels-provider";

/** Lines differ in their dashes too, so that colour is never the only cue. */
const DASHES = new Map([
  ["role_flip", "7 3"],
  ["silent_agreement", "2 3"],
  ["collusion", "9 3 2 3"],
  ["flake_reply", "4 4"],
]);

const FURTHER_DASHES = ["1 3", "12 3", "5 2 1 2", "3 6", "8 2 1 2 1 2", "2 1", "6 6"];

export function labelDash(id: string): string | undefined {
  if (findLabel(id, BUILTIN_LABELS)) return DASHES.get(id);
  return FURTHER_DASHES[labelPlace(id) % FURTHER_DASHES.length];
}

export function LabelTag({ label }: { label: string }) {
  return (
    <span title={findLabel(label)?.definition} className="inline-flex items-center gap-1.5 whitespace-nowrap">
      <LabelIcon label={label} />
      <LabelName label={label} />
    </span>
  );
}

export function LabelLine({ label }: { label: string }) {
  return (
    <svg width="22" height="4" aria-hidden="true" className="shrink-0">
      <line x2="22" y1="2" y2="2" stroke={labelColour(label)} strokeWidth="2" strokeDasharray={labelDash(label)} />
    </svg>
  );
}
