import Link from "next/link";
import { LabelTag } from "@/components/labels/label-tag";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { UrlSelect } from "@/components/ui/url-select";
import { clip, count, plural } from "@/lib/display";
import { conversationPath } from "@/lib/paths";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import type { RunComparison } from "@/lib/server/runs/compare";
import { runName } from "./run-name";

interface Props {
  dataset: DatasetDetail;
  wanted: { a: string; b: string; label?: string };
  comparison: RunComparison;
  labelName: (id: string) => string;
}

export function Disagreements({ dataset: { id, runs }, wanted: { a, b, label }, comparison, labelName }: Props) {
  const { conversations, labels, turns, total, page, pages, redefined } = comparison;
  const options = runs.map((run) => [run.id, runName(run, runs)]);
  const short = (runId: string) => `run ${runs.length - runs.findIndex((run) => run.id === runId)}`;
  const choices = (
    <div className="flex flex-wrap gap-2">
      <UrlSelect label="First run" parameter="a" value={a} options={options} />
      <UrlSelect label="Second run" parameter="b" value={b} options={options.filter(([runId]) => runId !== a)} />
      <UrlSelect
        label="Label"
        parameter="label"
        value={label}
        options={[["", "Every label"], ...labels.map((row) => [row.label, labelName(row.label)])]}
      />
    </div>
  );
  return (
    <Section
      title="Where two runs disagree"
      note={`Flagged turns in the ${plural(conversations, "conversation")} that both classified, for the labels that both scored.`}
      actions={choices}
    >
      {redefined.length > 0 && (
        <Notice>
          These runs were made with different definitions of {redefined.map(labelName).join(" and ")}, so those counts
          do not measure the same thing.
        </Notice>
      )}
      <table className="data-table max-w-2xl">
        <thead>
          <tr>
            {["Label", "Both", `Only ${short(a)}`, `Only ${short(b)}`].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((row) => (
            <tr key={row.label}>
              <th>
                <LabelTag label={row.label} />
              </th>
              <td>{count(row.both)}</td>
              <td>{count(row.onlyA)}</td>
              <td>{count(row.onlyB)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ul className="divide-y">
        {turns.map(({ conversationId, externalId, turn, label, runId, speaker, text }) => (
          <li key={`${conversationId} ${turn} ${label}`} className="space-y-0.5 py-2 wrap-anywhere">
            <p className="flex flex-wrap items-center gap-x-3 text-xs">
              <b className="flex font-semibold">
                <LabelTag label={label} />
              </b>{" "}
              only in {short(runId)}
              <Link
                href={conversationPath(id, conversationId, { turn, run: runId })}
                prefetch={false}
                className="link text-muted leading-6"
              >
                {clip(externalId, 80)}, turn {turn + 1}
              </Link>
            </p>
            <p className="line-clamp-2">
              <b className="font-medium">{clip(speaker, 80)}:</b> {text}
            </p>
          </li>
        ))}
      </ul>
      <Pager summary={plural(total, "disagreement")} page={page} pages={pages} />
    </Section>
  );
}
