import Link from "next/link";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { plural } from "@/lib/display";
import { withQuery } from "@/lib/paths";
import type { HomeDataset } from "@/lib/server/analytics/home/get";

function whyNot({ busy, hidden, rates }: HomeDataset): string | undefined {
  if (busy) return "It is still being classified.";
  if (hidden > 0) return "You have its conversations to read in another audit first.";
  return rates.classified === 0 ? "It has no classified conversation." : undefined;
}

export function DatasetChoice({ datasets }: { datasets: HomeDataset[] }) {
  if (datasets.length === 0)
    return (
      <Empty title="There is nothing to audit yet" action={<ButtonLink href="/">Go to datasets</ButtonLink>}>
        Upload some logs first.
      </Empty>
    );
  return (
    <ul className="max-w-3xl divide-y border-y">
      {datasets.map((dataset) => {
        const { id, name, rates, audits } = dataset;
        const obstacle = whyNot(dataset);
        const audited = audits.length > 0 ? plural(audits.length, "audit") : "no audit yet";
        return (
          <li
            key={id}
            className="relative flex flex-wrap justify-between gap-x-6 py-3 wrap-anywhere has-[a]:hover:bg-wash"
          >
            {obstacle ? (
              <span className="text-muted">{name}</span>
            ) : (
              <Link
                href={withQuery("/audits/new", { datasets: id })}
                prefetch={false}
                className="link font-medium after:absolute after:inset-0"
              >
                {name}
              </Link>
            )}
            <span className="text-muted">
              {obstacle ?? `${plural(rates.classified, "classified conversation")} · ${audited}`}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
