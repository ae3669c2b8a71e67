import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";

/** For the dialog that deletes a dataset. */
export function OpenAuditWarning({ audits }: { audits: number }) {
  if (audits === 0) return null;
  return (
    <Notice problem>
      This dataset is in {plural(audits, "open audit")}, and its readings there will be lost. An audit of this dataset
      alone is deleted with it. An audit of several shrinks to the others.
    </Notice>
  );
}
