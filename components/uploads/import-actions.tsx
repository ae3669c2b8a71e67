import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Field } from "@/components/ui/field";
import type { ImportSummary } from "@/lib/server/imports/list";
import { countRead } from "./count-read";
import { isPlayed } from "./is-played";
import { ReadDifferently } from "./read-differently";
import { tagsText } from "./reading";
import { UndoImport } from "./undo-import";

export function ImportActions({ datasetId, file }: { datasetId: string; file: ImportSummary }) {
  const params = { id: datasetId, importId: file.id };
  const tag = ({ tags }: Record<string, unknown>) => {
    const pairs = String(tags)
      .split(",")
      .filter((pair) => pair.trim())
      .map((pair) => pair.split(/=(.*)/, 2).map((part) => part.trim()));
    return api("PATCH /api/v1/datasets/{id}/imports/{importId}", { params, body: { tags: Object.fromEntries(pairs) } });
  };
  return (
    <span className="flex self-center text-xs *:h-6! max-sm:-ml-2.5 max-sm:basis-full">
      {!file.lastTurnAt && !isPlayed(file) && (
        <ReadDifferently tone="quiet" aria-description={file.filename} datasetId={datasetId} file={file} />
      )}
      {countRead(file) > 0 && (
        <ConfirmButton
          tone="quiet"
          aria-label={`Tag ${file.filename}`}
          question={`Tag ${file.filename}`}
          consequence="Tags become metadata of its conversations, to filter and compare by. A conversation that another file tags differently counts once in each."
          fields={
            <Field
              label="Tags"
              name="tags"
              required={false}
              pattern="([^=,]+=[^,]+,?)*"
              defaultValue={tagsText(file.tags)}
              hint="Such as variant=structured, model=small"
            />
          }
          action={tag}
        >
          Tag
        </ConfirmButton>
      )}
      {!isPlayed(file) && <UndoImport datasetId={datasetId} file={file} />}
    </span>
  );
}
