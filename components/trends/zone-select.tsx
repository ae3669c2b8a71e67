"use client";

import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { UrlSelect } from "@/components/ui/url-select";
import { NO_POINT } from "@/lib/api/routes/drift-point";
import { withQuery } from "@/lib/paths";

/** An address that names no zone gets the reader's own, so that a copied link shows a colleague the same days. */
export function ZoneSelect({ zone }: { zone: string }) {
  const router = useRouter();
  const pathname = usePathname();
  const search = useSearchParams();
  const [offered, setOffered] = useState<string[]>([]);
  useEffect(() => {
    const own = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
    setOffered([own, "UTC", ...Intl.supportedValuesOf("timeZone")]);
    // Days that the address already names were meant in UTC.
    if (own === "UTC" || ["zone", "from", "to", "during"].some((name) => search.has(name))) return;
    router.replace(withQuery(pathname, { ...Object.fromEntries(search), zone: own }) + location.hash, {
      scroll: false,
    });
  }, [router, pathname, search]);
  const options = [...new Set([...offered, zone])].map((each) => [each, each.replaceAll("_", " ")]);
  return (
    <UrlSelect
      label="Time zone"
      parameter="zone"
      className="max-w-40!"
      value={zone}
      options={options}
      resets={NO_POINT}
    />
  );
}
