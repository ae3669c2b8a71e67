import { sum } from "d3-array";
import { count, plural } from "@/lib/display";
import type { ReportData } from "./build";
import type { Table } from "./compare";
import { contrastsOf } from "./contrasts";

/** How far people have checked the labels behind an answer. `partial` is an audit that corrects too little for it. */
export type TrustLevel = "reference" | "unchecked" | "partial" | "provisional" | "closed" | "audited";

/** An audit's result may still move while it is open or has disputes. */
export function isProvisional({ provenance }: ReportData, { label, rows }: Table): boolean {
  const isOpen = provenance.unfinished.includes(label) && !provenance.closedEarly?.includes(label);
  return isOpen || rows.some((row) => row.audit.disputed > 0);
}

export function trustOf(data: ReportData): { level: TrustLevel; basis: string; step?: string } {
  const { provenance, spec } = data;
  if (provenance.kind === "reference") return { level: "reference", basis: "This counts the files' own labels." };
  const table = data.tables[0] as Table;
  const read = sum(table.rows, ({ audit }) => audit.audited);
  const disputed = sum(table.rows, ({ audit }) => audit.disputed);
  const contrasts = contrastsOf(data);
  const isClosed = provenance.closedEarly?.includes(spec.primary);
  const isOpen = provenance.unfinished.includes(spec.primary) && !isClosed;
  const corrects =
    contrasts.length > 0 ? contrasts.some((each) => each.checked) : table.rows.some((row) => row.corrected);
  if (!corrects) {
    const step = isOpen ? "Finish the audit." : "Have people read a blind random sample, which corrects the rates.";
    return read === 0
      ? { level: "unchecked", basis: "This counts a classifier's flags, not yet checked by people.", step }
      : { level: "partial", basis: "This counts a classifier's flags. People have read too few to correct it.", step };
  }
  const corrected = `Corrected by people, who read ${plural(read, "conversation")}${provenance.notBlind ? ", not all of them blind" : " blind"}.`;
  if (isProvisional(data, table)) {
    // A report saved without `closedEarly` cannot tell an open audit from a closed one.
    const open = provenance.closedEarly ? "is still under way, so this is provisional" : "was not finished";
    return disputed > 0
      ? {
          level: "provisional",
          basis: `${corrected} They disagree on ${count(disputed)} more, so this is provisional.`,
          step: "Decide the disputes.",
        }
      : { level: "provisional", basis: `${corrected} The audit ${open}.`, step: "Finish the audit." };
  }
  const isAllRead = table.rows.every(({ audit, conversations }) => audit.audited >= conversations);
  const step = isAllRead ? undefined : "A larger audit would narrow the ranges.";
  return isClosed
    ? { level: "closed", basis: `${corrected} The audit was closed early, so its ranges are wider than planned.`, step }
    : { level: "audited", basis: corrected, step };
}
