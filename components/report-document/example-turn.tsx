import type { CSSProperties, ReactNode } from "react";
import { labelColour } from "@/components/labels/label-colour";
import type { Example } from "@/lib/report/example";
import { LabelName } from "./parts";

export function ExampleTurn({ example, name, children }: { example: Example; name?: string; children?: ReactNode }) {
  const { label, group, externalId, turn, previous, speaker, role, text, reason, pinned } = example;
  const [before, evidence, after] = text.map((part) => part.replaceAll("**", "").replace(/\n\s*\n/g, "\n"));
  const colour = labelColour(label);
  return (
    <article className="r-example r-stack" style={{ borderColor: colour, "--mark": colour } as CSSProperties}>
      <p className="r-note">
        {[pinned && "Pinned", group !== "All" && group, `${externalId}, turn ${turn + 1}`].filter(Boolean).join(" · ")}
      </p>
      {previous && (
        <p className="r-muted" dir="auto">
          <b>{previous.speaker}:</b> {previous.text.replaceAll("**", "")}
        </p>
      )}
      <p className="r-text" dir="auto">
        <b>
          {speaker}
          {role && role !== speaker && ` (${role})`}:
        </b>{" "}
        {before}
        {evidence && <mark>{evidence}</mark>}
        {after}
      </p>
      <p className="r-note">
        <b>
          <LabelName label={label} name={name} />.
        </b>{" "}
        {reason}
      </p>
      {children}
    </article>
  );
}
