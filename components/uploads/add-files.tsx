"use client";

import { Empty } from "@/components/ui/empty";
import { FilePicker, WindowDrop } from "./file-picker";
import { useUploads } from "./uploads-provider";

export function AddFiles({ datasetId, mask }: { datasetId: string; mask: boolean }) {
  const { send } = useUploads();
  const add = (files: File[]) => send(datasetId, files, { mask });
  return (
    <>
      <FilePicker onFiles={add}>
        <span className="max-sm:sr-only">Add files</span>
      </FilePicker>
      <WindowDrop onFiles={add} prompt="Drop to add to this dataset" />
    </>
  );
}

export function EmptyDataset({ datasetId, canEdit }: { datasetId: string; canEdit: boolean }) {
  const { uploads } = useUploads();
  if (uploads.some((upload) => upload.datasetId === datasetId && !upload.error)) return null;
  return (
    <Empty title="No conversations yet">
      {canEdit ? "Drop log files anywhere on this page, or choose Add files." : "An editor can add log files."}
    </Empty>
  );
}
