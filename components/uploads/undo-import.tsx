import { useState } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Check } from "@/components/ui/check";
import { Dialog } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { useLoaded } from "@/components/ui/use-loaded";
import type { ResponseOf } from "@/lib/api/client";
import { count, plural } from "@/lib/display";
import type { ImportSummary } from "@/lib/server/imports/list";

interface Props {
  datasetId: string;
  file: ImportSummary;
}

export function UndoImport({ datasetId, file }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button tone="quiet" aria-label={`Undo ${file.filename}`} onClick={() => setOpen(true)}>
        Undo
      </Button>
      {isOpen && <UndoDialog datasetId={datasetId} file={file} onClose={() => setOpen(false)} />}
    </>
  );
}

function UndoDialog({ datasetId, file, onClose }: Props & { onClose: () => void }) {
  const params = { id: datasetId, importId: file.id };
  // A refusal may come from a verdict that was given meanwhile, so the counts are loaded again.
  const [refusals, setRefusals] = useState(0);
  const { value: effect, error } = useLoaded(`${refusals} ${file.added} ${file.extended} ${file.duplicates}`, () =>
    api("GET /api/v1/datasets/{id}/imports/{importId}/undo", { params }),
  );
  const undo = ({ withVerdicts }: Record<string, string>) =>
    api("DELETE /api/v1/datasets/{id}/imports/{importId}", {
      params,
      query: { withVerdicts: withVerdicts ? "true" : undefined },
    }).then(onClose, (refusal) => {
      setRefusals(refusals + 1);
      throw refusal;
    });
  return (
    <Dialog
      title={`Undo the import of ${file.filename}?`}
      description={effect ? describeEffect(effect) : (error ?? "Counting what would be deleted…")}
      onClose={onClose}
    >
      <Form submit="Undo" tone="danger" disabled={!effect || effect.audited} onSubmit={undo}>
        {effect && effect.verdicts > 0 && !effect.audited && (
          <Check name="withVerdicts">Delete the {plural(effect.verdicts, "verdict")} on them too</Check>
        )}
      </Form>
    </Dialog>
  );
}

function describeEffect({
  deleted,
  kept,
  shortened,
  audited,
}: ResponseOf<"GET /api/v1/datasets/{id}/imports/{importId}/undo">) {
  if (audited) return "An audit has drawn from this file, and would no longer be a random sample without it.";
  const going = `This deletes ${deleted > 0 ? plural(deleted, "conversation") : "no conversations"}.`;
  if (kept === 0) return going;
  const keeping = `${going} It keeps ${plural(kept, "conversation")} that another file also holds`;
  if (shortened === 0) return `${keeping}.`;
  return `${keeping}, and takes back the turns that this file added to ${kept > 1 ? `${count(shortened)} of them` : "it"}.`;
}
