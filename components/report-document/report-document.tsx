import type { ReactNode } from "react";
import { day, plural } from "@/lib/display";
import { answerOf } from "@/lib/report/answer";
import { nameIn } from "@/lib/report/definitions";
import type { Example } from "@/lib/report/example";
import type { Frozen } from "@/lib/report/frozen";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { Definitions } from "./definitions";
import { Drift } from "./drift";
import { ExampleTurn } from "./example-turn";
import { Outcomes } from "./outcomes";
import type { View } from "./parts";
import { Part } from "./parts";
import { Rates } from "./rates";
import { REPORT_CSS } from "./styles";
import { Trust } from "./trust";
import { TuningNote } from "./tuning";
import { Who } from "./who";

interface Props extends Omit<View, "data"> {
  report: Frozen;
  /** In place of the plain title. */
  header?: ReactNode;
  underAnswer?: ReactNode;
  underExample?: (example: Example) => ReactNode;
}

/** It uses no hooks, scripts or Tailwind, so that the app, a shared link and an exported file all show the same thing. */
export function ReportDocument({ report, header, underAnswer, underExample, ...tools }: Props) {
  const { title, notes, data, examples } = report;
  const view = { data, ...tools };
  const { sentence, detail } = answerOf(data);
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
        <section className="r-answer r-stack" aria-label="Answer">
          <p className="r-sentence">{sentence}</p>
          <p>{detail}</p>
          <Definitions data={data} />
          <TuningNote data={data} />
          {underAnswer}
        </section>
        {notes && (
          <Part title="The author's notes">
            <p className="r-text">{notes}</p>
          </Part>
        )}
        <Rates view={view} />
        <Drift view={view} />
        <Who view={view} />
        <Outcomes view={view} />
        <Trust data={data} />
        {examples && examples.length > 0 && (
          <Part
            title="Examples"
            note="Pinned turns, then the highest-scoring in each group that reviewers have not rejected. They are the clearest cases, not typical ones."
          >
            <div className="r-columns">
              {examples.map((example) => (
                <ExampleTurn
                  key={`${example.conversationId} ${example.turn} ${example.label}`}
                  example={example}
                  name={nameIn(data, example.label)}
                >
                  {underExample?.(example)}
                </ExampleTurn>
              ))}
            </div>
          </Part>
        )}
      </div>
    </>
  );
}

export function byline({ data: { conversations, provenance, spec }, author, createdAt }: Frozen): string {
  const sources = provenance.sources.map(({ name, modelWritten }) =>
    modelWritten ? `${name} (model-written, not real logs)` : name,
  );
  const filters = Object.entries(spec.filters).map(([key, value]) => `${key.replace(METADATA_PREFIX, "")} is ${value}`);
  const where = filters.length > 0 ? ` where ${filters.join(" and ")}` : "";
  return [`${plural(conversations, "conversation")} from ${sources.join(", ")}${where}`, author, day(createdAt)]
    .filter(Boolean)
    .join(" · ");
}
