import { capital, clip } from "@/lib/display";
import { nameIn } from "@/lib/report/definitions";
import type { Mark } from "@/lib/report/marks";
import type { Rate } from "@/lib/report/units";
import type { View } from "./parts";
import { Grid, Interval, Part, Share, verbOf } from "./parts";

export function Outcomes({ view }: { view: View }) {
  const { outcomes, spec, charted } = view.data;
  if (outcomes.length === 0) return null;
  const byGroup = charted.length > 1 ? charted : [];
  const cell = (rate: Rate | undefined, mark: Mark) => (
    <td key={mark.group}>
      <Interval of={rate?.rate} />
      {rate?.rate && (
        <p className="r-note">
          <Share view={view} of={rate} mark={mark} />
        </p>
      )}
    </td>
  );
  return (
    <Part
      title="What the success metric hides"
      note={`The share of conversations ${verbOf(view.data)} for ${nameIn(view.data, spec.primary).toLowerCase()}, by their outcome. Any among the successes ${view.data.provenance.kind === "reference" ? "are failures" : "are flags, not yet checked by people,"} that “${spec.outcome}” does not show.`}
    >
      <Grid
        name="Failures by outcome"
        headings={[capital(spec.outcome), "All", ...byGroup.map((group) => clip(group, 60))]}
      >
        {outcomes.map(({ value: outcome, all, groups }) => (
          <tr key={outcome}>
            <th>{clip(outcome, 60)}</th>
            {cell(all, { outcome })}
            {byGroup.map((group, place) => cell(groups[place], { outcome, group }))}
          </tr>
        ))}
      </Grid>
    </Part>
  );
}
