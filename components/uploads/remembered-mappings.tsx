"use client";

import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Section } from "@/components/ui/section";
import type { RememberedMapping } from "@/lib/server/imports/remembered";
import { describeMapping } from "./mapping-words";

export function RememberedMappings({ mappings }: { mappings: RememberedMapping[] }) {
  return (
    <Section
      id="remembered"
      title="Remembered ways to read files"
      note="Each is used for every upload of the same shape in this workspace. Forgetting one changes no import."
    >
      {mappings.length === 0 && (
        <p className="text-muted">None yet. Choose Read it differently beside a dataset’s file.</p>
      )}
      <ul className="divide-y border-y empty:hidden">
        {mappings.map(({ shape, filename, mapping }) => (
          <li key={shape} className="flex items-center gap-2 py-1.5">
            <div className="min-w-0 grow wrap-anywhere">
              <p>Files like {filename}</p>
              <p className="text-muted text-xs">{describeMapping(mapping)}</p>
            </div>
            <ConfirmButton
              tone="quiet"
              question={`Forget how to read files like ${filename}?`}
              consequence="Turnwise will choose the fields of the next such file by itself. What is already imported stays."
              aria-label={`Forget how to read files like ${filename}`}
              action={() => api("DELETE /api/v1/mappings/{shape}", { params: { shape } })}
            >
              Forget
            </ConfirmButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}
