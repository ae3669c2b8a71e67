import { ArrowLeftRight, CheckCheck, Flag, FlipHorizontal2, Handshake, Hourglass, type IconNode, Repeat } from "lucide";
import { createElement } from "react";
import { labelColour } from "./label-colour";

const ICONS = new Map<string, IconNode>([
  ["echoing", FlipHorizontal2],
  ["role_flip", ArrowLeftRight],
  ["silent_agreement", CheckCheck],
  ["collusion", Handshake],
  ["repetition_loop", Repeat],
  ["flake_reply", Hourglass],
]);

/** Drawn from the icon's data: lucide-react's are client components, which a report's HTML file cannot hold. */
export function LabelIcon({ label, className = "shrink-0" }: { label: string; className?: string }) {
  return (
    <svg
      aria-hidden="true"
      className={className}
      viewBox="0 0 24 24"
      width={14}
      height={14}
      fill="none"
      strokeWidth={2.25}
      strokeLinecap="round"
      strokeLinejoin="round"
      style={{ stroke: labelColour(label) }}
    >
      {(ICONS.get(label) ?? Flag).map(([tag, attributes], key) => createElement(tag, { ...attributes, key }))}
    </svg>
  );
}
