"use client";

import { type ComponentProps, useState } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Check } from "@/components/ui/check";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Dialog } from "@/components/ui/dialog";
import { plural } from "@/lib/display";
import type { Mapping } from "@/lib/import/mapping";
import type { ImportSummary } from "@/lib/server/imports/list";
import { countRead } from "./count-read";
import { FieldPicker } from "./field-picker";
import { FilePicker } from "./file-picker";
import type { Choice } from "./send-file";
import { useUploads } from "./uploads-provider";

interface Props {
  datasetId: string;
  file: ImportSummary;
}

type DialogProps = Props & { onClose: () => void };

export function ReadDifferently({ datasetId, file, ...button }: Props & ComponentProps<typeof Button>) {
  const [isOpen, setOpen] = useState(false);
  const Shown = file.kept ? RereadDialog : UploadAgainDialog;
  return (
    <>
      <Button {...button} disabled={file.active} onClick={() => setOpen(true)}>
        Read it differently
      </Button>
      {isOpen && <Shown datasetId={datasetId} file={file} onClose={() => setOpen(false)} />}
    </>
  );
}

function RereadDialog({ datasetId, file, onClose }: DialogProps) {
  const params = { id: datasetId, importId: file.id };
  const { show } = useUploads();
  const [verdicts, setVerdicts] = useState(0);
  const [withVerdicts, setWithVerdicts] = useState(false);
  const load = async (mapping: Mapping) => {
    const preview = await api("POST /api/v1/datasets/{id}/imports/{importId}/previews", { params, body: { mapping } });
    setVerdicts(preview.verdicts);
    return preview;
  };
  const reread = async (choice: Choice) => {
    await api("PUT /api/v1/datasets/{id}/imports/{importId}/mapping", { params, body: { ...choice, withVerdicts } });
    show(file.id);
    onClose();
  };
  const replaces = `The new reading replaces its ${plural(countRead(file), "conversation")}, and keeps its tags. Those that another file also holds stay. If it fails, nothing changes.`;
  return (
    <Dialog
      wide
      title={`Read ${file.filename} differently`}
      description={countRead(file) > 0 ? replaces : "Choose how to read it. There is no need to upload it again."}
      onClose={onClose}
    >
      <FieldPicker
        filename={file.filename}
        initial={file.mapping ?? {}}
        load={load}
        unconfirmed={verdicts > 0 && !withVerdicts}
        submit="Read again"
        onSubmit={reread}
        otherActions={
          <ConfirmButton
            tone="quiet"
            className="ml-auto"
            question={`Delete the kept copy of ${file.filename}?`}
            consequence="This frees the space that the file takes. Its conversations stay, but to read it differently you would have to upload it again."
            action={() => api("DELETE /api/v1/datasets/{id}/imports/{importId}/file", { params }).then(onClose)}
          >
            Delete the kept copy
          </ConfirmButton>
        }
      >
        {verdicts > 0 && (
          <Check checked={withVerdicts} onChange={() => setWithVerdicts(!withVerdicts)}>
            Delete the {plural(verdicts, "verdict")} on its conversations, which a new reading cannot keep
          </Check>
        )}
      </FieldPicker>
    </Dialog>
  );
}

function UploadAgainDialog({ datasetId, file, onClose }: DialogProps) {
  const { send } = useUploads();
  const undo =
    file.added + file.extended > 0
      ? " Once the new import looks right, undo this one, so that nothing is counted twice."
      : "";
  const upload = (files: File[]) => {
    send(datasetId, files, { alwaysAsk: true, mask: file.masked, tags: file.tags });
    onClose();
  };
  return (
    <Dialog
      title={`Read ${file.filename} differently`}
      description={`Turnwise has no copy of this file. Upload it again, and you can choose how it is read.${undo}`}
      onClose={onClose}
    >
      <FilePicker tone="primary" onFiles={upload}>
        Upload it again
      </FilePicker>
    </Dialog>
  );
}
