import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { ReplayNotice } from "@/components/connect/replay";
import { NewerDefinitionNotice } from "@/components/labels/newer-definition-notice";
import { datasetPath, withQuery } from "@/lib/paths";
import { hasRole, type Role } from "@/lib/roles";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import { DatasetHeader } from "./dataset-header";
import { StickyBar } from "./sticky-bar";

const TABS: { name: string; path: string; needs: Role }[] = [
  { name: "Overview", path: "", needs: "viewer" },
  { name: "Trends", path: "/trends", needs: "viewer" },
  { name: "Triage", path: "/triage", needs: "reviewer" },
  { name: "Disputes", path: "/disputes", needs: "viewer" },
  { name: "Quality", path: "/quality", needs: "viewer" },
  { name: "Runs", path: "/runs", needs: "viewer" },
];

interface Props {
  dataset: DatasetDetail;
  member: { role: Role };
  tab: string;
  /** The run that the address names, if any. */
  run?: string;
  /** Choices that belong to this tab. */
  children?: ReactNode;
}

/** The top of each of a dataset's pages. The tabs stay in view for as long as their parent does. */
export function DatasetTabs({ dataset, member, tab, run, children }: Props) {
  return (
    <>
      <DatasetHeader dataset={dataset} member={{ role: member.role }} />
      <StickyBar
        name={dataset.name}
        tabs={
          <nav
            aria-label="Dataset"
            className="flex gap-1 max-[359px]:text-xs max-sm:grow max-sm:justify-between sm:gap-5"
          >
            {TABS.filter(({ needs }) => hasRole(member, needs)).map(({ name, path }) => (
              <Link
                key={name}
                href={withQuery(datasetPath(dataset.id) + path, { run })}
                prefetch={false}
                aria-current={name === tab ? "page" : undefined}
                className={clsx(
                  "-mb-px border-b-2 py-2.5 font-medium",
                  name === tab ? "border-ink" : "border-transparent text-muted hover:text-ink",
                )}
              >
                {name}
              </Link>
            ))}
          </nav>
        }
      >
        {children}
      </StickyBar>
      <NewerDefinitionNotice />
      {dataset.replay && (
        <ReplayNotice datasetId={dataset.id} replay={dataset.replay} canEdit={hasRole(member, "editor")} />
      )}
    </>
  );
}
