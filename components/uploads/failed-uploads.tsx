import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useUploads } from "./uploads-provider";

/** The files that this tab could not send to a dataset, or with none, those that failed before theirs was made. */
export function FailedUploads({ datasetId }: { datasetId?: string }) {
  const { uploads, dismiss } = useUploads();
  return uploads
    .filter((upload) => upload.datasetId === datasetId && upload.error)
    .map((upload) => (
      <Notice key={upload.key} problem action={<Button onClick={() => dismiss(upload)}>Dismiss</Button>}>
        {upload.file.name} was not uploaded. {upload.error}
      </Notice>
    ));
}
