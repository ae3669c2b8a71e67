import { LabelTag } from "@/components/labels/label-tag";
import { ButtonLink } from "@/components/ui/button";
import { EstimateText } from "@/components/ui/estimate-text";
import { Notice } from "@/components/ui/notice";
import { Section, TableScroll } from "@/components/ui/section";
import { clip, count, plural } from "@/lib/display";
import { describeFilters, describeNotBlind } from "@/lib/review/audit-words";
import type { CheckedRates } from "@/lib/server/audits/checked-rates";
import { UseInReport } from "./use-in-report";

interface Props {
  checked: CheckedRates;
  canEdit: boolean;
  /** Whether the page around it is filtered, which an audit's sample cannot be. */
  isPageFiltered: boolean;
}

export function CheckedRate({ checked, canEdit, isPageFiltered }: Props) {
  const { auditId, report } = checked;
  const actions = (
    <div className="flex flex-wrap items-center gap-2">
      <ButtonLink href={`/audits/${auditId}`}>See the audit</ButtonLink>
      {canEdit && <UseInReport report={report} />}
    </div>
  );
  return (
    <Section
      title={isPageFiltered ? "Checked rate, without the filter" : "Checked rate"}
      note={noteOn(checked)}
      actions={actions}
    >
      {isPageFiltered && (
        <Notice>These figures are for all that the audit covered. The filter above does not apply to them.</Notice>
      )}
      <RatesTable checked={checked} name="Checked rates" />
    </Section>
  );
}

/** On the audit's own page, whose notice already gives the caveats. `dataset` tells its sources apart. */
export function AuditAnswer({ checked, dataset }: { checked: CheckedRates; dataset?: string }) {
  const title = dataset ? `Checked rate in ${dataset}` : "Checked rate";
  return (
    <div className="mb-8">
      <Section title={title} note={describeSample(checked)}>
        <RatesTable checked={checked} name={title} />
      </Section>
    </div>
  );
}

function RatesTable({ checked: { rates, counted }, name }: { checked: CheckedRates; name: string }) {
  return (
    <TableScroll label={`${name}, from ${plural(counted, "conversation")}`}>
      <table className="data-table">
        <thead>
          <tr>
            <th>Label</th>
            <th>All</th>
            {rates[0]?.groups.map(({ group }) => (
              <th key={group}>{clip(group, 30)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rates.map(({ label, rate, groups }) => (
            <tr key={label}>
              <td>
                <LabelTag label={label} />
              </td>
              {[rate, ...groups.map((group) => group.rate)].map((estimate, column) => (
                <td key={column}>{estimate ? <EstimateText estimate={estimate} /> : "Too few read"}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </TableScroll>
  );
}

function describeSample({ counted, conversations }: CheckedRates): string {
  return `The share of conversations that fail, with 95% intervals, by an audit in which people read ${count(counted)} of the ${plural(conversations, "conversation")}.`;
}

function noteOn(checked: CheckedRates): string {
  const { state, filters, notBlind, addedSince, grownSince } = checked;
  return [
    describeSample(checked),
    describeFilters(filters),
    notBlind > 0 && describeNotBlind(notBlind),
    state === "open" && "The audit is still open, so these figures may move.",
    state === "closed" && "The audit was closed early.",
    addedSince > 0 && `It leaves out ${plural(addedSince, "conversation")} added since, which a new audit would cover.`,
    grownSince > 0 && `It takes ${plural(grownSince, "conversation")} without the turns that came after the draw.`,
  ]
    .filter(Boolean)
    .join(" ");
}
