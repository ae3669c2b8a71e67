import type { CSSProperties, ReactNode } from "react";
import { LabelIcon } from "@/components/labels/label-icon";
import { capital, count, percent } from "@/lib/display";
import { labelName } from "@/lib/labels/catalogue";
import type { ReportData } from "@/lib/report/build";
import type { Mark } from "@/lib/report/marks";
import type { Rate } from "@/lib/report/units";
import type { Estimate } from "@/lib/stats/intervals";
import { groupKeyName } from "@/lib/transcript/grouping";

/** What every part of a report gets. In a link or a file there is nowhere for a mark to lead. */
export interface View {
  data: ReportData;
  linkTo?: (mark: Mark) => string;
  /** Shown in the corner of each chart. */
  chartTools?: ReactNode;
}

export function Part({ title, note, children }: { title: string; note?: ReactNode; children: ReactNode }) {
  return (
    <section className="r-part">
      <div className="r-heading">
        <h2>{title}</h2>
        {note && <p className="r-note">{note}</p>}
      </div>
      {children}
    </section>
  );
}

interface GridProps {
  name: string;
  headings: (string | false)[];
  className?: string;
  children: ReactNode;
}

export function Grid({ name, headings, className = "r-stacks", children }: GridProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section className="r-scroll" aria-label={name} tabIndex={0}>
      <table className={className} style={headingVariables(headings)}>
        <thead>
          <tr>
            {headings.map(
              (heading, place) =>
                heading !== false && (
                  <th key={place} scope="col">
                    {heading}
                  </th>
                ),
            )}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

/** On a phone, rows stack, and each cell names its column. They count from the end, since first cells can span rows. */
function headingVariables(headings: (string | false)[]): CSSProperties {
  const names = headings.filter((heading) => heading !== false).reverse();
  return Object.fromEntries(
    names.map((name, place) => [`--heading-${place + 1}`, `"${name.replace(/["\\\p{Cc}]/gu, " ")}"`]),
  );
}

export function Interval({ of, format = percent }: { of?: Estimate | null; format?: (value: number) => string }) {
  if (!of) return <span className="r-muted">–</span>;
  return (
    <span className="r-whole">
      <b>{format(of.value)}</b>{" "}
      <span className="r-note">
        ({format(of.low)} to {format(of.high)})
      </span>
    </span>
  );
}

/** "3 of 40", which leads to the three. */
export function Share({ view, of, mark }: { view: View; of: Rate; mark: Mark }) {
  const text = `${count(of.flagged)} of ${count(of.conversations)}`;
  const href = of.flagged > 0 ? view.linkTo?.(mark) : undefined;
  return href ? (
    <a className="r-whole" href={href}>
      {text}
    </a>
  ) : (
    <span className="r-whole">{text}</span>
  );
}

export function LabelName({ label, name = labelName(label) }: { label: string; name?: string }) {
  return (
    <span className="r-whole">
      <LabelIcon label={label} className="r-icon" />
      {name}
    </span>
  );
}

export function verbOf({ provenance }: ReportData): string {
  return provenance.kind === "reference" ? "labelled" : "flagged";
}

export function groupHeading({ spec }: ReportData): string {
  return spec.by === "none" ? "Group" : capital(groupKeyName(spec.by));
}
