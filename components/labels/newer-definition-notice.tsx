"use client";

import Link from "next/link";
import { Notice } from "@/components/ui/notice";
import { useLabels } from "./labels-provider";

/** Names each label that has been redefined since the page's run or audit began. */
export function NewerDefinitionNotice() {
  const replaced = useLabels().filter(({ newerVersion }) => newerVersion);
  if (replaced.length === 0) return null;
  return (
    <div className="my-3">
      <Notice>
        {replaced.map(({ id, name, version, newerVersion, definition }) => (
          <p key={id}>
            <b className="font-medium">{name}</b> is shown here under version {version}: “{definition}”{" "}
            <Link href={`/labels#${id}`} prefetch={false} className="link">
              A newer definition exists (version {newerVersion}).
            </Link>
          </p>
        ))}
      </Notice>
    </div>
  );
}
