import Link from "next/link";
import { page } from "@/app/_http/page";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/page-header";
import { day } from "@/lib/display";
import { hasRole } from "@/lib/roles";
import { listReports } from "@/lib/server/analytics/reports/get";

export const metadata = { title: "Reports" };

export default page(async ({ actor }) => {
  const reports = await listReports(actor);
  return (
    <>
      <PageHeader
        title="Reports"
        actions={
          hasRole(actor, "editor") && (
            <ButtonLink tone="primary" href="/reports/new">
              New report
            </ButtonLink>
          )
        }
      />
      {reports.length === 0 && (
        <Empty title="No reports yet">
          A report says whether a fix worked, and how far to trust that. An editor can make one from a dataset's page.
        </Empty>
      )}
      <ul className="divide-y border-y empty:hidden">
        {reports.map(({ id, title, answer, author, createdAt, version }) => (
          <li key={id} className="relative flex flex-wrap items-baseline gap-x-6 gap-y-1 py-3 hover:bg-wash">
            <div className="min-w-0 grow basis-96 wrap-anywhere">
              <Link href={`/reports/${id}`} prefetch={false} className="font-medium after:absolute after:inset-0">
                {title}
              </Link>
              <p className="text-muted">
                {answer.verdict} {answer.numbers}
              </p>
            </div>
            <p className="text-muted text-xs">
              {version > 1 && `Version ${version} · `}
              {author} · {day(createdAt)}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
});
