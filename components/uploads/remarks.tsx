import { CircleAlert, Info } from "lucide-react";
import { anyOf } from "@/lib/display";
import type { Remark } from "@/lib/import/remark";
import { MAPPING_WORDS } from "./mapping-words";

export const isWarning = (remark: Remark) => remark.level === "warning";

/** The start of a sentence about a file inside an archive. It is empty for the uploaded file itself. */
export function memberPrefix(path: string | undefined, filename: string): string {
  return path?.startsWith(`${filename}/`) ? `${path.slice(filename.length + 1)}: ` : "";
}

/** The remark, with the file inside an archive that it is about, and the picker's controls that could mend it. */
export function remarkText({ message, path, mend = [] }: Remark, filename: string): string {
  const controls = anyOf(mend.map((key) => `“${MAPPING_WORDS[key]}”`));
  return memberPrefix(path, filename) + message + (controls ? ` Choosing ${controls} may mend it.` : "");
}

export function Remarks({ remarks, filename }: { remarks: Remark[]; filename: string }) {
  return (
    <ul className="space-y-1 empty:hidden">
      {remarks.map((remark, place) => (
        <li key={place} className="flex gap-1.5 text-xs wrap-anywhere">
          {isWarning(remark) ? (
            <CircleAlert role="img" aria-label="Warning" className="mt-px size-3.5 shrink-0 text-danger" />
          ) : (
            <Info role="img" aria-label="Note" className="mt-px size-3.5 shrink-0 text-muted" />
          )}
          <span className={isWarning(remark) ? undefined : "text-muted"}>{remarkText(remark, filename)}</span>
        </li>
      ))}
    </ul>
  );
}
