"use client";

import Link from "next/link";
import { useState } from "react";
import { api } from "@/components/ui/api";
import { Section } from "@/components/ui/section";
import { count, day, fileSize } from "@/lib/display";
import { errorMessage } from "@/lib/error-message";
import type { ImportSummary } from "@/lib/server/imports/list";
import { useJustRead } from "./how-it-was-read";
import { ImportActions } from "./import-actions";
import { isPlayed } from "./is-played";
import { outcome, Reading } from "./reading";
import { describeSkipped } from "./skipped";

/** Of a long list, only this many of the latest show their first conversation unasked. */
const MOST_UNFOLDED = 10;

export function ImportList({
  datasetId,
  imports,
  canEdit,
}: {
  datasetId: string;
  imports: ImportSummary[];
  canEdit: boolean;
}) {
  const atTop = useJustRead(imports);
  const forget = canEdit && imports.some((file) => file.mapping) && (
    <Link prefetch={false} className="link text-xs" href="/settings#remembered">
      Remembered ways to read files
    </Link>
  );
  return (
    <Section id="files" title="Files" actions={forget}>
      <ul className="divide-y border-y">
        {imports.map((file, place) => (
          <li key={file.id} className="space-y-1.5 py-2.5">
            <div className="flex flex-wrap items-baseline gap-x-4">
              <span className="max-w-full truncate font-medium">{file.filename}</span>
              <span className="grow text-muted">{outcome(file)}</span>
              <span className="text-muted text-xs">
                {file.lastTurnAt || isPlayed(file) ? "Since" : `${fileSize(file.bytes)} ·`} {day(file.createdAt)}
              </span>
              {canEdit && <ImportActions datasetId={datasetId} file={file} />}
            </div>
            {file.error && <p className="text-danger wrap-anywhere">{file.error}</p>}
            {!atTop.includes(file) && !file.lastTurnAt && !isPlayed(file) && (
              <Reading datasetId={datasetId} file={file} folded={place < imports.length - MOST_UNFOLDED} />
            )}
            {file.skipped > 0 && <Problems datasetId={datasetId} file={file} />}
          </li>
        ))}
      </ul>
    </Section>
  );
}

interface Problem {
  line: number;
  message: string;
}

function Problems({ datasetId, file }: { datasetId: string; file: ImportSummary }) {
  const [problems, setProblems] = useState<Problem[] | string>("Loading…");
  const load = () =>
    api("GET /api/v1/datasets/{id}/imports/{importId}/problems", { params: { id: datasetId, importId: file.id } }).then(
      (answer) => setProblems(answer.problems),
      (error) => setProblems(errorMessage(error)),
    );
  return (
    <details onToggle={(event) => event.currentTarget.open && load()}>
      <summary className="text-muted hover:text-ink">{describeSkipped([file])} skipped</summary>
      {typeof problems === "string" ? (
        <p className="py-1 pl-4 text-muted">{problems}</p>
      ) : (
        <ul className="space-y-0.5 py-1 pl-4 wrap-anywhere">
          {problems.map(({ line, message }, position) => (
            <li key={position}>
              {line > 0 && <span className="text-muted tabular-nums">Line {line}:</span>} {message}
            </li>
          ))}
          {file.skipped > problems.length && (
            <li className="text-muted">And {count(file.skipped - problems.length)} more.</li>
          )}
        </ul>
      )}
    </details>
  );
}
