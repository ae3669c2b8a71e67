import { LabelTag } from "@/components/labels/label-tag";
import { ButtonLink } from "@/components/ui/button";
import { Section, TableScroll } from "@/components/ui/section";
import { clip, count, percent, plural } from "@/lib/display";
import { describeFilters, describeNotBlind } from "@/lib/review/audit-words";
import type { CheckedRates } from "@/lib/server/audits/checked-rates";
import { UseInReport } from "./use-in-report";

export function CheckedRate({ checked, canEdit }: { checked: CheckedRates; canEdit: boolean }) {
  const { auditId, rates, report } = checked;
  const actions = (
    <div className="flex flex-wrap items-center gap-2">
      <ButtonLink href={`/audits/${auditId}`}>See the audit</ButtonLink>
      {canEdit && <UseInReport report={report} />}
    </div>
  );
  return (
    <Section title="Checked rate" note={noteOn(checked)} actions={actions}>
      <TableScroll label={`Checked rates, from ${plural(checked.counted, "conversation")}`}>
        <table className="data-table">
          <thead>
            <tr>
              <th>Label</th>
              <th className="text-right">Checked rate</th>
              <th className="text-right">95% interval</th>
              {rates[0]?.groups.map(({ group }) => (
                <th key={group} className="text-right">
                  {clip(group, 30)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rates.map(({ label, rate, groups }) => (
              <tr key={label}>
                <td>
                  <LabelTag label={label} />
                </td>
                <td className="text-right font-semibold">{rate ? percent(rate.value) : "Too few read"}</td>
                <td className="whitespace-nowrap text-right text-muted">
                  {rate && `${percent(rate.low)} to ${percent(rate.high)}`}
                </td>
                {groups.map(({ group, rate: own }) => (
                  <td key={group} className="text-right">
                    {own ? percent(own.value) : "Too few read"}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </TableScroll>
    </Section>
  );
}

function noteOn({ counted, conversations, state, filters, notBlind, addedSince }: CheckedRates): string {
  return [
    `The share of conversations that fail, by an audit in which people read ${count(counted)} of ${count(conversations)}.`,
    describeFilters(filters),
    notBlind > 0 && describeNotBlind(notBlind),
    state === "open" && "The audit is still open, so these figures may move.",
    state === "closed" && "The audit was closed early.",
    addedSince > 0 && `It leaves out ${plural(addedSince, "conversation")} added since, which a new audit would cover.`,
  ]
    .filter(Boolean)
    .join(" ");
}
