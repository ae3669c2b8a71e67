"use client";

import {
  CalendarClock,
  Download,
  Ellipsis,
  EyeOff,
  GraduationCap,
  Pencil,
  Plug,
  RefreshCw,
  Sparkles,
  Tags,
  Trash2,
} from "lucide-react";
import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import { useState } from "react";
import { OpenAuditWarning } from "@/components/audits/open-audit-warning";
import { MakeReportButton } from "@/components/reports/report-buttons";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Menu, MenuItem } from "@/components/ui/menu";
import { PageHeader } from "@/components/ui/page-header";
import { UrlSelect } from "@/components/ui/url-select";
import { AddFiles } from "@/components/uploads/add-files";
import { apiPath } from "@/lib/api/client";
import { CLASSIFIERS, FREE_CLASSIFIERS, type FreeClassifierId, isClassifierId } from "@/lib/classify/registry";
import { plural } from "@/lib/display";
import { connectPath, datasetPath, teachPath, withQuery } from "@/lib/paths";
import { hasRole, type Role } from "@/lib/roles";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import { periodIn } from "@/lib/transcript/period";
import { MaskDialog } from "./mask-dialog";
import { RetentionDialog } from "./retention-dialog";
import { RolesDialog } from "./roles-dialog";
import { runName } from "./run-name";
import { useClassifyAgain } from "./use-classify-again";

export function DatasetHeader({ dataset, member }: { dataset: DatasetDetail; member: { role: Role } }) {
  const canEdit = hasRole(member, "editor");
  const { id, name, run, runs } = dataset;
  const params = { id };
  const router = useRouter();
  const search = useSearchParams();
  const exportPath = (format: "jsonl" | "csv") =>
    apiPath("GET /api/v1/datasets/{id}/export", { params, query: { ...Object.fromEntries(search), format } });
  const classifyAgain = useClassifyAgain(id);
  const [dialog, setDialog] = useState<"rename" | "roles" | "retention" | "mask" | "classify" | "delete">();
  const close = () => setDialog(undefined);

  const actions = (
    <>
      {runs.length > 1 && (
        <UrlSelect
          label="Run"
          parameter="run"
          value={run?.id}
          options={runs.map((each) => [each.id, runName(each, runs)])}
        />
      )}
      {canEdit && run && run.id !== dataset.currentRunId && (
        <ActionButton
          title="Pages, new reports and audits then use it"
          action={() => api("PATCH /api/v1/datasets/{id}", { params, body: { runId: run.id } })}
        >
          Make this the main run
        </ActionButton>
      )}
      {canEdit && <AddFiles datasetId={id} mask={dataset.mask} />}
      {hasRole(member, "reviewer") && dataset.results.classified > 0 && (
        <ButtonLink href={teachPath(id)} title="Answer a few questions, and the classifier learns your domain">
          <GraduationCap className="max-sm:hidden" /> Teach it
        </ButtonLink>
      )}
      {canEdit && !dataset.busy && dataset.results.classified > 0 && run?.id === dataset.currentRunId && (
        <>
          <ButtonLink
            href={withQuery("/audits/new", { datasets: id, ...periodIn(search) })}
            aria-label="Start an audit"
          >
            <span className="max-sm:hidden">Start an audit</span>
            <span className="sm:hidden">Audit</span>
          </ButtonLink>
          <MakeReportButton datasetId={id} />
        </>
      )}
      <Menu
        trigger={
          <Button aria-label="More actions">
            <Ellipsis />
          </Button>
        }
      >
        <MenuItem href={exportPath("jsonl")}>
          <Download /> Export conversations (JSONL)
        </MenuItem>
        <MenuItem href={exportPath("csv")}>
          <Download /> Export flags and verdicts (CSV)
        </MenuItem>
        {canEdit && (
          <>
            <MenuItem href={connectPath(id)}>
              <Plug /> Connect your agents
            </MenuItem>
            <MenuItem onSelect={() => setDialog("rename")}>
              <Pencil /> Rename
            </MenuItem>
            <MenuItem onSelect={() => setDialog("roles")}>
              <Tags /> Give agents roles
            </MenuItem>
            <MenuItem onSelect={() => setDialog("classify")}>
              <RefreshCw /> Classify again
            </MenuItem>
            <MenuItem href={`${datasetPath(id)}/judge`}>
              <Sparkles /> Ask an LLM judge
            </MenuItem>
            <MenuItem onSelect={() => setDialog("retention")}>
              <CalendarClock /> Keep only recent conversations
            </MenuItem>
            <MenuItem onSelect={() => setDialog("mask")}>
              <EyeOff /> Mask personal data
            </MenuItem>
            <MenuItem onSelect={() => setDialog("delete")}>
              <Trash2 /> Delete
            </MenuItem>
          </>
        )}
      </Menu>
    </>
  );

  return (
    <>
      <PageHeader title={name} parent={{ name: "Datasets", href: "/" }} actions={actions}>
        {plural(dataset.conversations, "conversation")} · {plural(dataset.turns, "turn")}
        {run?.version && !run.tuning && (
          <>
            {" · scored by "}
            <Link
              href={withQuery(`${datasetPath(id)}/runs`, { run: search.get("run") })}
              prefetch={false}
              title={`Version ${run.version}`}
              className="link"
            >
              {run.judging?.model ??
                (isClassifierId(run.classifier) ? CLASSIFIERS[run.classifier].inSentence : run.classifier)}
            </Link>
          </>
        )}
        {run?.tuning &&
          (run.tuning.verdicts > 0 ? ` · tuned on ${plural(run.tuning.verdicts, "verdict")}` : " · tuned classifier")}
        {dataset.keepDays && ` · keeps ${plural(dataset.keepDays, "day")}`}
        {dataset.mask && " · masks personal data"}
        {dataset.isSample && " · model-written sample, not real logs"}
      </PageHeader>
      {dialog === "rename" && (
        <Dialog title="Rename dataset" onClose={close}>
          <Form
            submit="Rename"
            onSubmit={(body: { name: string }) => api("PATCH /api/v1/datasets/{id}", { params, body }).then(close)}
          >
            <Field label="Name" name="name" defaultValue={name} maxLength={200} />
          </Form>
        </Dialog>
      )}
      {dialog === "roles" && <RolesDialog datasetId={id} onClose={close} />}
      {dialog === "retention" && <RetentionDialog dataset={dataset} onClose={close} />}
      {dialog === "mask" && <MaskDialog dataset={dataset} onClose={close} />}
      {dialog === "classify" && (
        <Dialog
          title="Classify again"
          description="A new run scores all the files that are here now. Earlier runs are kept."
          onClose={close}
        >
          <Form
            submit="Start run"
            onSubmit={({ classifier }: { classifier: FreeClassifierId }) => classifyAgain(classifier).then(close)}
          >
            <Select name="classifier" aria-label="Classifier">
              {FREE_CLASSIFIERS.map((classifier) => (
                <option key={classifier} value={classifier}>
                  {CLASSIFIERS[classifier].name}
                </option>
              ))}
            </Select>
          </Form>
        </Dialog>
      )}
      {dialog === "delete" && (
        <Dialog
          title={`Delete ${name}?`}
          description={`This deletes its ${plural(dataset.conversations, "conversation")} and all work on them. Saved reports keep their numbers and example turns. It cannot be undone.`}
          onClose={close}
        >
          <Form
            submit="Delete dataset"
            tone="danger"
            onSubmit={() => api("DELETE /api/v1/datasets/{id}", { params }).then(() => router.replace("/"))}
          >
            <OpenAuditWarning audits={dataset.openAudits} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
