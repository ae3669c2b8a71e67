import { useState } from "react";
import { api } from "@/components/ui/api";
import { Check } from "@/components/ui/check";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Field } from "@/components/ui/field";
import { plural } from "@/lib/display";
import { errorMessage } from "@/lib/error-message";
import type { ImportSummary } from "@/lib/server/imports/list";
import { ReadDifferently } from "./read-differently";
import { tagsText } from "./reading";

export function ImportActions({ datasetId, file }: { datasetId: string; file: ImportSummary }) {
  const params = { id: datasetId, importId: file.id };
  const [hasVerdicts, setHasVerdicts] = useState(false);
  const tag = ({ tags }: Record<string, unknown>) => {
    const pairs = String(tags)
      .split(",")
      .filter((pair) => pair.trim())
      .map((pair) => pair.split(/=(.*)/, 2).map((part) => part.trim()));
    return api("PATCH /api/v1/datasets/{id}/imports/{importId}", { params, body: { tags: Object.fromEntries(pairs) } });
  };
  const undo = ({ withVerdicts }: Record<string, unknown>) =>
    api("DELETE /api/v1/datasets/{id}/imports/{importId}", {
      params,
      query: { withVerdicts: withVerdicts ? "true" : undefined },
    }).catch((error) => {
      if (/verdict/.test(errorMessage(error))) setHasVerdicts(true);
      throw error;
    });
  return (
    <span className="flex self-center text-xs *:h-6! max-sm:-ml-2.5 max-sm:basis-full">
      <ReadDifferently tone="quiet" aria-description={file.filename} datasetId={datasetId} file={file} />
      {file.added > 0 && (
        <ConfirmButton
          tone="quiet"
          aria-label={`Tag ${file.filename}`}
          question={`Tag ${file.filename}`}
          consequence="Tags become metadata of its conversations, to filter and compare by."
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
      <ConfirmButton
        tone="quiet"
        aria-label={`Undo ${file.filename}`}
        question={`Undo the import of ${file.filename}?`}
        consequence={`This deletes the ${plural(file.added, "conversation")} that it added. If a later file had some of them too, upload that one again afterwards.`}
        destructive
        fields={hasVerdicts && <Check name="withVerdicts">Delete their verdicts too</Check>}
        action={undo}
      >
        Undo
      </ConfirmButton>
    </span>
  );
}
