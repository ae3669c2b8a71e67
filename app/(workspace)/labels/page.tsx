import Link from "next/link";
import { page } from "@/app/_http/page";
import { LabelGuide } from "@/components/labels/label-guide";
import { LabelTag } from "@/components/labels/label-tag";
import { TunedList } from "@/components/tuned/tuned-list";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { LABEL_GROUPS, LABELS } from "@/lib/labels/catalogue";
import { attachment } from "@/lib/labels/label";
import { withQuery } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import { listDatasets } from "@/lib/server/datasets/list";
import { listLabels } from "@/lib/server/labels/list";
import { listClassifiers } from "@/lib/server/tuning/classifiers";

export const metadata = { title: "Labels" };

const NOTES: Record<string, string> = {
  Retired: "No new run or audit offers these. Their flags, verdicts and reports still show.",
  Core: "Scored by the built-in classifier, and by a judge.",
  Plain: "Found by the built-in classifier's rules, and by a judge.",
  MAST: "After the taxonomy in arXiv 2503.13657. Two of its fourteen are above, under other names. These need teaching, or a judge.",
  "Team risks":
    "After arXiv 2508.05687. Conformity bias is above, and monoculture is a figure in reports. These need teaching, or a judge.",
};

export default page(async ({ actor }) => {
  const own = (await listLabels(actor)).slice(LABELS.length);
  const canEdit = hasRole(actor, "editor");
  const classifiers = await listClassifiers(actor);
  const datasets = canEdit && classifiers.length > 0 ? await listDatasets(actor) : [];
  const groups = [
    { name: "This workspace", labels: own.filter(({ retired }) => !retired) },
    ...LABEL_GROUPS,
    { name: "Retired", labels: own.filter(({ retired }) => retired) },
  ].filter(({ labels }) => labels.length > 0);
  return (
    <div className="space-y-10">
      <PageHeader
        title="Labels"
        actions={
          canEdit && (
            <ButtonLink tone="primary" href="/labels/edit">
              New label
            </ButtonLink>
          )
        }
      >
        A label belongs to one turn, and describes that turn's speaker. Reviewers can give any of them.
      </PageHeader>
      <TunedList
        classifiers={classifiers}
        datasets={datasets.map(({ id, name }) => ({ id, name }))}
        canEdit={canEdit}
      />
      {groups.map(({ name, labels }) => (
        <Section key={name} title={name} note={NOTES[name]}>
          <ul className="divide-y border-y">
            {labels.map((label) => (
              <li key={label.id} id={label.id} className="grid gap-x-8 gap-y-2 py-3 md:grid-cols-[18rem_minmax(0,1fr)]">
                <div className="text-muted text-xs wrap-anywhere">
                  <h3 className="flex font-medium text-ink text-sm">
                    <LabelTag label={label.id} />
                  </h3>
                  <code>{label.id}</code>
                  <p>Goes on: {attachment(label).toLowerCase()}</p>
                  {label.aliases && <p>Also: {Object.values(label.aliases).join(", ")}</p>}
                  {canEdit && own.includes(label) && (
                    <Link
                      href={withQuery("/labels/edit", { id: label.id })}
                      prefetch={false}
                      className="link leading-6"
                    >
                      Edit
                    </Link>
                  )}
                </div>
                <LabelGuide label={label.id} />
              </li>
            ))}
          </ul>
        </Section>
      ))}
    </div>
  );
});
