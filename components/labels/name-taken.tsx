import Link from "next/link";
import { Notice } from "@/components/ui/notice";
import type { ShownLabel } from "@/lib/labels/label";
import { withQuery } from "@/lib/paths";

export function NameTaken({ by: { id, name, version, retired } }: { by: ShownLabel }) {
  const href = version ? withQuery("/labels/edit", { id }) : `/labels#${id}`;
  return (
    <Notice problem>
      There is already a {retired && "retired "}label called “{name}”. Choose another name, or{" "}
      <Link href={href} prefetch={false} className="link">
        open {name}
      </Link>
      .
    </Notice>
  );
}
