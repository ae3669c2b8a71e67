import type { ReactNode } from "react";
import { day, plural } from "@/lib/display";
import { nameIn } from "@/lib/report/definitions";
import type { Example } from "@/lib/report/example";
import type { Frozen } from "@/lib/report/frozen";
import { whichConversations } from "@/lib/transcript/filter-words";
import { Drift } from "./drift";
import { ExampleTurn } from "./example-turn";
import { Guarding } from "./guarding";
import { Method } from "./method";
import { Opening } from "./opening";
import { Outcomes } from "./outcomes";
import type { View } from "./parts";
import { Part } from "./parts";
import { Rates } from "./rates";
import { REPORT_CSS } from "./styles";
import { Who } from "./who";

interface Props extends Omit<View, "data"> {
  report: Frozen;
  /** In place of the plain title. */
  header?: ReactNode;
  underAnswer?: ReactNode;
  underCautions?: ReactNode;
  /** The control for the step that would raise trust. */
  nextStep?: ReactNode;
  underExample?: (example: Example) => ReactNode;
}

/** It uses no hooks, scripts or Tailwind, so that the app, a shared link and an exported file all show the same thing. */
export function ReportDocument({
  report,
  header,
  underAnswer,
  underCautions,
  nextStep,
  underExample,
  ...tools
}: Props) {
  const { title, notes, data, examples } = report;
  const view = { data, ...tools };
  return (
    <>
      <style>{REPORT_CSS}</style>
      {header}
      <div className="report">
        {!header && (
          <>
            <h1>{title}</h1>
            <p className="r-muted">{byline(report)}</p>
          </>
        )}
        <Opening view={view} underAnswer={underAnswer} underCautions={underCautions} nextStep={nextStep} />
        {notes && (
          <Part title="The author's notes">
            <p className="r-text">{notes}</p>
          </Part>
        )}
        <Rates view={view} />
        <Guarding data={data} />
        <Drift view={view} />
        <Who view={view} />
        <Outcomes view={view} />
        {examples && examples.length > 0 && (
          <Part
            title="Examples"
            note="Pinned turns, then a few from each group. Flags that reviewers rejected are left out."
          >
            <div className="r-columns">
              {examples.map((example) => (
                <ExampleTurn
                  key={`${example.conversationId} ${example.turn} ${example.label}`}
                  example={example}
                  isReference={data.provenance.kind === "reference"}
                  name={nameIn(data, example.label)}
                >
                  {underExample?.(example)}
                </ExampleTurn>
              ))}
            </div>
          </Part>
        )}
        <Method data={data} />
      </div>
    </>
  );
}

export function byline({ data: { conversations, provenance, spec }, author, createdAt }: Frozen): string {
  const sources = provenance.sources.map(({ name, modelWritten }) =>
    modelWritten ? `${name} (model-written, not real logs)` : name,
  );
  const which = whichConversations(spec.filters);
  const where = which && ` ${which}`;
  return [`${plural(conversations, "conversation")} from ${sources.join(", ")}${where}`, author, day(createdAt)]
    .filter(Boolean)
    .join(" · ");
}
