import { max } from "d3-array";
import type { CSSProperties } from "react";
import { labelColour } from "@/components/labels/label-colour";
import { clip, count, percent, plural } from "@/lib/display";
import { nameIn } from "@/lib/report/definitions";
import { IntervalChart } from "./interval-chart";
import type { View } from "./parts";
import { Grid, groupHeading, Interval, Part, Share, verbOf } from "./parts";

/** The deepest shade that text can still be read on. */
/** With more, the map takes the whole width. */
const NARROW_MODELS = 3;
const DEEPEST_PERCENT = 36;

export function Who({ view }: { view: View }) {
  const { roles, models, panels, spec } = view.data;
  const hasModels = models.cells.flat().some((cell) => cell.rate);
  const omitted = [
    roles.omitted > 0 && plural(roles.omitted, "rarer role"),
    models.omitted > 0 && plural(models.omitted, "rarer model"),
  ].filter(Boolean);
  const missing = [roles.roles.length === 0 && "roles", !hasModels && "models"].filter(Boolean);
  const notes = [
    `An agent counts once in each conversation that it speaks in, if any of its turns is ${verbOf(view.data)}.`,
    omitted.length > 0 && `Left out: ${omitted.join(" and ")}.`,
    missing.length > 0 && `The logs do not give the agents' ${missing.join(" or ")}.`,
  ];
  return (
    <Part title="Who drifts" note={notes.filter(Boolean).join(" ")}>
      <div className="r-columns">
        {roles.roles.length > 0 && (
          <IntervalChart
            view={view}
            of="agents"
            title={`${nameIn(view.data, spec.primary)} by role`}
            rows={roles.roles.map((row) => ({ ...row, name: row.role, mark: { role: row.role } }))}
          />
        )}
        {hasModels && <ModelMap view={view} />}
      </div>
      {panels.length > 0 && <Panels view={view} />}
    </Part>
  );
}

function ModelMap({ view }: { view: View }) {
  const {
    models: { models, cells },
    spec,
  } = view.data;
  const highest = max(cells.flat(), (cell) => cell.rate?.value) || 1;
  const shade = (share = 0) =>
    `color-mix(in srgb, ${labelColour(spec.primary)} ${Math.round((DEEPEST_PERCENT * share) / highest)}%, var(--wash))`;
  return (
    <div
      className={models.length > NARROW_MODELS ? "r-stack r-wide" : "r-stack"}
      style={{ "--columns": models.length + 1 } as CSSProperties}
    >
      <h3>{nameIn(view.data, spec.primary)} by model and partner's model</h3>
      <Grid
        name="Model against partner's model"
        className="r-heat"
        headings={["Speaker \\ partner", ...models.map((model) => clip(model, 40))]}
      >
        {models.map((model, row) => (
          <tr key={model}>
            <th>{clip(model, 40)}</th>
            {cells[row]?.map((cell, column) =>
              cell.rate ? (
                <td key={models[column]} style={{ background: shade(cell.rate.value) }}>
                  <b>{percent(cell.rate.value)}</b>
                  <p className="r-note">
                    ({percent(cell.rate.low)} to {percent(cell.rate.high)})
                  </p>
                  <p className="r-note">
                    <Share view={view} of={cell} mark={{ model, partner: models[column] }} />
                  </p>
                </td>
              ) : (
                <td key={models[column]} className="r-muted">
                  –
                </td>
              ),
            )}
          </tr>
        ))}
      </Grid>
    </div>
  );
}

function Panels({ view: { data, linkTo } }: { view: View }) {
  return (
    <>
      <div className="r-heading">
        <h3>Panels</h3>
        <p className="r-note">
          Conversations of three or more agents. A quiet round has silent agreement and no words of dissent. Members
          that share a model, and answer alike (from 0 to 1), are a monoculture: they tend to miss the same things.
        </p>
      </div>
      <Grid
        name="Panels"
        headings={[
          groupHeading(data),
          "Conversations",
          "Rounds",
          "Quiet rounds",
          "Pairs on one model",
          "Likeness of answers",
        ]}
      >
        {data.panels.map(({ group, conversations, rounds, quiet, sameModel, similarity }) => (
          <tr key={group}>
            <th>{clip(group, 60)}</th>
            <td>{count(conversations)}</td>
            <td>{count(rounds)}</td>
            <td>
              <a href={quiet.value > 0 ? linkTo?.({ label: "silent_agreement", group }) : undefined}>
                <Interval of={quiet} />
              </a>
            </td>
            <td>{sameModel === null ? "–" : percent(sameModel)}</td>
            <td>{similarity?.toFixed(2) ?? "–"}</td>
          </tr>
        ))}
      </Grid>
    </>
  );
}
