import type { CSSProperties, ReactNode } from "react";
import { labelColour } from "@/components/labels/label-colour";
import type { Example } from "@/lib/report/example";
import { LabelName } from "./parts";

const STATUSES = {
  confirmed: "Confirmed by a reviewer",
  disputed: "Reviewers disagree",
  unreviewed: "Not checked: may be a false alarm",
};

interface Props {
  example: Example;
  name?: string;
  /** Its label came with the file, so it is no classifier's guess. */
  isReference?: boolean;
  children?: ReactNode;
}

export function ExampleTurn({ example, name, isReference, children }: Props) {
  const { label, group, externalId, turn, previous, speaker, role, text, reason, pinned, status } = example;
  const [before, evidence, after] = text.map((part) => part.replaceAll("**", "").replace(/\n\s*\n/g, "\n"));
  const colour = labelColour(label);
  return (
    <article className="r-example r-stack" style={{ borderColor: colour, "--mark": colour } as CSSProperties}>
      <p className="r-note">
        {[pinned && "Pinned", group !== "All" && group, `${externalId}, turn ${turn + 1}`].filter(Boolean).join(" · ")}{" "}
        {status && !(isReference && status === "unreviewed") && (
          <span className={`r-status r-${status}`}>{STATUSES[status]}</span>
        )}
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
