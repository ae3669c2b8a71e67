import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Check } from "@/components/ui/check";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { useLoaded } from "@/components/ui/use-loaded";
import type { Mapping } from "@/lib/import/mapping";
import { MappingFields } from "./mapping-fields";
import { PreviewPanel } from "./preview-panel";
import type { Choice, FilePreview } from "./send-file";
import { isArchive } from "./skipped";

/** So that typing an encoding does not read the file at each key. */
const REST_MS = 200;

interface Props {
  filename: string;
  initial: Mapping;
  load: (mapping: Mapping) => Promise<FilePreview>;
  submit: string;
  onSubmit: (choice: Choice) => Promise<unknown>;
  /** What to know or confirm before submitting. */
  children?: ReactNode;
  /** Holds back submitting, until what `children` asks is confirmed. */
  unconfirmed?: boolean;
  otherActions?: ReactNode;
}

/** Chooses how to read a file, and shows what each choice would give. */
export function FieldPicker({ filename, initial, load, submit, onSubmit, children, unconfirmed, otherActions }: Props) {
  const [mapping, setMapping] = useState(initial);
  const [remember, setRemember] = useState(true);
  // A choice that reads nothing may list no fields, and the controls must stay to undo it.
  const [listing, setListing] = useState<FilePreview>();
  const { value: preview, error, loading } = useLoaded(JSON.stringify(mapping), () => load(mapping), REST_MS);
  if (preview && preview !== listing && (preview.shape || !listing)) setListing(preview);
  const saving = useAction();
  const reads = preview && (preview.conversations > 0 || preview.partial);
  const isChanged = JSON.stringify(mapping) !== JSON.stringify(initial);

  return (
    <div className="grid grid-cols-1 gap-4">
      <MappingFields mapping={mapping} preview={listing} onChange={setMapping} />
      {isArchive(filename) && (
        <p className="text-muted text-xs">
          A choice applies to every file inside. To change only one, upload it by itself.
        </p>
      )}
      <div
        role="status"
        aria-busy={loading}
        className={clsx(
          "min-h-32 space-y-2 rounded-md bg-wash p-3 text-xs wrap-anywhere",
          loading && "cursor-progress",
        )}
      >
        {preview ? <PreviewPanel preview={preview} filename={filename} /> : (error ?? "Reading…")}
      </div>
      {isChanged && listing?.shape && (
        <Check checked={remember} onChange={() => setRemember(!remember)}>
          Remember this for files of the same shape
        </Check>
      )}
      {children}
      {saving.error && <Notice problem>{saving.error}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        <Button
          tone="primary"
          disabled={loading || !reads || unconfirmed || saving.pending}
          onClick={() => saving.run(() => onSubmit({ mapping, remember: remember && isChanged }))}
        >
          {submit}
        </Button>
        {otherActions}
      </div>
    </div>
  );
}
