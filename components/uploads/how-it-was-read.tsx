"use client";

import { X } from "lucide-react";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import type { ImportSummary } from "@/lib/server/imports/list";
import { countRead } from "./count-read";
import { ReadDifferently } from "./read-differently";
import { outcome, Reading } from "./reading";
import { isWarning, remarkText } from "./remarks";
import { useUploads } from "./uploads-provider";

const MOST_SHOWN = 3;

interface Props {
  datasetId: string;
  imports: ImportSummary[];
  canEdit: boolean;
}

/** The imports that were just uploaded from this tab. On a later visit they are only under Files. */
export function useJustRead(imports: ImportSummary[]): ImportSummary[] {
  const { justSent } = useUploads();
  return imports.filter((file) => justSent.includes(file.id) && file.added + file.extended > 0).slice(-MOST_SHOWN);
}

/** For the top of a dataset's page: the files that may be misread, and how those just uploaded were read. */
export function HowItWasRead({ datasetId, imports, canEdit }: Props) {
  const { hide, justSent } = useUploads();
  const justRead = useJustRead(imports);
  const unshown = imports.filter((file) => justSent.includes(file.id) && !justRead.includes(file));
  const doubted = imports.filter((file) => countRead(file) > 0 && !file.accepted && file.remarks.some(isWarning));
  return (
    <div className="space-y-2 empty:hidden">
      {doubted.slice(0, MOST_SHOWN).map((file) => (
        <Doubt key={file.id} datasetId={datasetId} file={file} canEdit={canEdit} />
      ))}
      {doubted.length > MOST_SHOWN && (
        <Notice problem>
          {plural(doubted.length - MOST_SHOWN, "more file")} may be misread.{" "}
          <a className="link" href="#files">
            See files
          </a>
        </Notice>
      )}
      {justRead.length > 0 && (
        <section aria-label="How it was read" className="flex items-start gap-1 rounded-md border py-1 pr-1 pl-3">
          <div className="min-w-0 grow divide-y">
            {justRead.map((file) => (
              <div key={file.id} className="space-y-1.5 py-1.5">
                <div className="flex flex-wrap items-baseline gap-x-4">
                  <span className="max-w-full truncate font-medium">{file.filename}</span>
                  <span className="grow text-muted">{outcome(file)}</span>
                  {canEdit && (
                    <ReadDifferently
                      tone="quiet"
                      className="h-6! text-xs max-sm:-ml-2.5"
                      datasetId={datasetId}
                      file={file}
                    />
                  )}
                </div>
                <Reading datasetId={datasetId} file={file} withoutWarnings={doubted.includes(file)} />
              </div>
            ))}
            {unshown.length > 0 && (
              <p className="py-1.5 text-xs">
                <a className="link" href="#files">
                  See {plural(unshown.length, "more file")} of this upload
                </a>
              </p>
            )}
          </div>
          <Button tone="quiet" aria-label="Hide how it was read" onClick={hide}>
            <X />
          </Button>
        </section>
      )}
    </div>
  );
}

function Doubt({ datasetId, file, canEdit }: { datasetId: string; file: ImportSummary; canEdit: boolean }) {
  const warnings = file.remarks.filter(isWarning);
  const accept = () =>
    api("POST /api/v1/datasets/{id}/imports/{importId}/accept", { params: { id: datasetId, importId: file.id } });
  const actions = (
    <span className="flex flex-wrap gap-2">
      <ReadDifferently datasetId={datasetId} file={file} />
      <ActionButton tone="quiet" action={accept}>
        It is right
      </ActionButton>
    </span>
  );
  return (
    <Notice problem action={canEdit && actions}>
      <p className="font-medium">{file.filename} may be misread, and its rates with it.</p>
      {warnings.slice(0, MOST_SHOWN).map((warning, place) => (
        <p key={place}>{remarkText(warning, file.filename)}</p>
      ))}
      {warnings.length > MOST_SHOWN && (
        <a className="link" href="#files">
          See all {warnings.length} warnings
        </a>
      )}
    </Notice>
  );
}
