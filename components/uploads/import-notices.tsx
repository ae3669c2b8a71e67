import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import type { ImportSummary } from "@/lib/server/imports/list";
import { countRead } from "./count-read";
import { ReadDifferently } from "./read-differently";

interface Props {
  datasetId: string;
  imports: ImportSummary[];
  canEdit: boolean;
}

/** The files that came in only in part, or not at all. Once dismissed, they are only under Files. */
export function ImportNotices({ datasetId, imports, canEdit }: Props) {
  const completedLater = (file: ImportSummary) =>
    imports.slice(imports.indexOf(file)).some(({ state, filename }) => state === "done" && filename === file.filename);
  const unfinished = imports.filter((file) => file.state !== "done" && !file.accepted);
  const unreadable = unfinished.filter((file) => file.state === "failed" && countRead(file) === 0);
  const partial = unfinished.filter((file) => countRead(file) > 0 && !completedLater(file));
  const latest = unreadable.find((file) => file === imports.at(-1));
  const accept = ({ id }: ImportSummary) =>
    api("POST /api/v1/datasets/{id}/imports/{importId}/accept", { params: { id: datasetId, importId: id } });
  const dismiss = (files: ImportSummary[]) =>
    canEdit && (
      <ActionButton tone="quiet" action={() => Promise.all(files.map(accept))}>
        Dismiss
      </ActionButton>
    );
  const latestActions = latest && (
    <span className="flex flex-wrap gap-2">
      {canEdit && latest.kept && <ReadDifferently datasetId={datasetId} file={latest} />}
      {dismiss([latest])}
    </span>
  );
  return (
    <>
      {latest && (
        <Notice problem action={latestActions}>
          {latest.filename} could not be imported. {latest.error}
        </Notice>
      )}
      {!latest && unreadable.length > 0 && (
        <Notice action={dismiss(unreadable)}>
          {plural(unreadable.length, "file")} could not be imported.{" "}
          <a className="link" href="#files">
            See files
          </a>
        </Notice>
      )}
      {partial.map((file) => (
        <Notice key={file.id} problem action={dismiss([file])}>
          Only the first {plural(countRead(file), "conversation")} of {file.filename} came in, so the rates may not hold
          for the whole file. {file.error ?? "Upload it again to add the rest."}
        </Notice>
      ))}
    </>
  );
}
