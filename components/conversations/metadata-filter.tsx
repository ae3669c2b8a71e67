"use client";

import { X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { useUrlState } from "@/components/ui/url-state";
import { clip } from "@/lib/display";
import type { Facets } from "@/lib/server/query/facets";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";

export function MetadataFilter({ metadata, className = "w-36" }: Pick<Facets, "metadata"> & { className?: string }) {
  const url = useUrlState();
  if (metadata.length === 0) return null;
  return (
    <Select
      aria-label="Metadata"
      className={className}
      value=""
      onChange={(event) => url.set(JSON.parse(event.target.value))}
    >
      <option value="">Metadata…</option>
      {metadata.map(({ key, values }) => (
        <optgroup key={key} label={clip(key, 60)}>
          {values.map((value) => (
            <option key={value} value={JSON.stringify({ [METADATA_PREFIX + key]: value })}>
              {clip(value, 60)}
            </option>
          ))}
        </optgroup>
      ))}
    </Select>
  );
}

export function FilterChip({ parameter, text }: { parameter: string; text: string }) {
  const url = useUrlState();
  return (
    <Button
      className="bg-wash"
      aria-label={`Remove filter ${text}`}
      onClick={() => url.set({ [parameter]: undefined })}
    >
      {clip(text, 40)} <X />
    </Button>
  );
}
