import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import Link from "next/link";
import { labelColour } from "@/components/labels/label-colour";
import { LabelIcon } from "@/components/labels/label-icon";
import { LabelTag } from "@/components/labels/label-tag";
import { TableScroll } from "@/components/ui/section";
import { ago, count, day, percent, plural } from "@/lib/display";
import { CORE_LABELS } from "@/lib/labels/core";
import { datasetPath } from "@/lib/paths";
import type { Role } from "@/lib/roles";
import type { HomeDataset } from "@/lib/server/analytics/home/get";
import { nextStep, type Step } from "./next-step";

const STATUS_WORDS = {
  empty: "Empty",
  importing: "Importing…",
  classifying: "Classifying…",
  ready: "",
  failed: "Failed",
};

/** A narrow screen has room for the name and the rates, so the rest goes under the name. */
const WIDE_ONLY = "max-lg:hidden";

export function DatasetList({ datasets, reader }: { datasets: HomeDataset[]; reader: { role: Role } }) {
  return (
    <>
      <TableScroll label="Datasets">
        <table className="data-table">
          <thead>
            <tr>
              <th>Dataset</th>
              {CORE_LABELS.map(({ id }) => (
                <th key={id} className="max-sm:px-1! lg:w-36">
                  <span className="max-sm:sr-only">
                    <LabelTag label={id} />
                  </span>
                  <LabelIcon label={id} className="sm:hidden" />
                </th>
              ))}
              <th className={WIDE_ONLY}>Last change</th>
              <th className={WIDE_ONLY}>Next step</th>
            </tr>
          </thead>
          <tbody>
            {datasets.map((dataset) => (
              <Row key={dataset.id} dataset={dataset} step={nextStep(dataset, reader)} />
            ))}
          </tbody>
        </table>
      </TableScroll>
      <p className="mt-3 flex flex-wrap gap-x-3 text-muted text-xs sm:hidden">
        {CORE_LABELS.map(({ id }) => (
          <LabelTag key={id} label={id} />
        ))}
      </p>
      <p className="mt-3 text-muted text-xs">
        Each rate is the share of classified conversations with a flag, before any check by people.
      </p>
    </>
  );
}

function Row({ dataset, step }: { dataset: HomeDataset; step: Step }) {
  const { id, name, status, lastChange } = dataset;
  const when = (
    <time dateTime={lastChange.at.toISOString()} title={day(lastChange.at)}>
      {ago(lastChange.at)}
    </time>
  );
  const stepLink = (
    <Link href={step.href} prefetch={false} className="link relative inline-flex items-center gap-1 py-1">
      {step.text} <ArrowRight className="size-3.5 shrink-0 text-muted" />
    </Link>
  );
  return (
    <tr className="relative hover:bg-wash max-lg:align-top">
      <td className="sm:min-w-48">
        <Link
          href={datasetPath(id)}
          prefetch={false}
          className="font-medium wrap-anywhere after:absolute after:inset-0"
        >
          {name}
        </Link>
        <p className={clsx("text-xs", status === "failed" ? "text-danger" : "text-muted")}>{describe(dataset)}</p>
        <div className="lg:hidden">
          <p className="text-muted text-xs">
            {lastChange.what} {when}
          </p>
          {stepLink}
        </div>
      </td>
      {CORE_LABELS.map((label) => (
        <td key={label.id} className="max-sm:px-1! max-sm:pt-2.5! max-sm:text-xs">
          <Rate dataset={dataset} label={label.id} />
        </td>
      ))}
      <td className={clsx(WIDE_ONLY, "whitespace-nowrap")}>
        {lastChange.what}
        <p className="text-muted text-xs">{when}</p>
      </td>
      <td className={clsx(WIDE_ONLY, "whitespace-nowrap")}>{stepLink}</td>
    </tr>
  );
}

const EXPERIMENT_WORDS: Record<string, string> = {
  playing: "Playing",
  paused: "Paused",
  capped: "Stopped at its cap",
  broken: "Stopped by a fault",
};

function describe({ status, conversations, rates, hidden, isSample, experiment }: HomeDataset): string {
  return [
    (experiment && EXPERIMENT_WORDS[experiment.state]) ?? STATUS_WORDS[status],
    conversations > 0 && plural(conversations, "conversation"),
    rates.classified + hidden < conversations && `${count(rates.classified)} classified`,
    hidden > 0 && `${count(hidden)} hidden for your audit`,
    isSample && "model-written",
  ]
    .filter(Boolean)
    .join(" · ");
}

function Rate({ dataset: { rates, scored }, label }: { dataset: HomeDataset; label: string }) {
  if (rates.classified === 0 || !scored.includes(label)) return <span className="text-muted">–</span>;
  const share = (rates.flagged[label] ?? 0) / rates.classified;
  return (
    <>
      <span className={share === 0 ? "text-muted" : "font-medium"}>{percent(share)}</span>
      <div className="mt-1 h-1 max-w-24 overflow-hidden rounded-full bg-line">
        <div className="h-full" style={{ width: `${100 * share}%`, background: labelColour(label) }} />
      </div>
    </>
  );
}
