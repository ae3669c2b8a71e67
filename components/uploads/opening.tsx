import Link from "next/link";
import { Fragment } from "react";
import { api } from "@/components/ui/api";
import { useLoaded } from "@/components/ui/use-loaded";
import { clip, count } from "@/lib/display";
import { conversationPath } from "@/lib/paths";
import type { ImportSummary } from "@/lib/server/imports/list";
import { countRead } from "./count-read";

const SHOWN_SPEAKERS = 8;

export function speakersText(names: string[]): string {
  const shown = names.slice(0, SHOWN_SPEAKERS).join(", ");
  return names.length > SHOWN_SPEAKERS ? `${shown} and more` : shown;
}

export function OpeningTurns({ turns }: { turns: { speaker: string; content: string }[] }) {
  return (
    <dl className="grid grid-cols-[fit-content(30%)_minmax(0,1fr)] gap-x-3 gap-y-0.5 border-l-2 pl-3 text-xs">
      {turns.map(({ speaker, content }, place) => (
        <Fragment key={place}>
          <dt className="truncate font-medium">{speaker}</dt>
          <dd className="truncate text-muted">{content}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** The speakers and the first conversation of an import, as they are stored. */
export function Opening({ datasetId, file }: { datasetId: string; file: ImportSummary }) {
  const { value, error } = useLoaded(JSON.stringify([file.id, file.state, file.mapping]), () =>
    api("GET /api/v1/datasets/{id}/imports/{importId}/opening", { params: { id: datasetId, importId: file.id } }),
  );
  if (!value) return <p className="text-muted text-xs">{error ?? "Loading…"}</p>;
  const { sampled, speakers, first } = value;
  if (!first)
    return <p className="text-muted text-xs">Its conversations are hidden until you have read them in your audit.</p>;
  const scope = sampled < countRead(file) ? ` in ${count(sampled)} of its conversations` : "";
  return (
    <div className="space-y-1.5">
      <p className="text-xs wrap-anywhere">
        <span className="text-muted">Messages by speaker{scope}:</span>{" "}
        {speakersText(speakers.map(({ name, messages }) => `${clip(name, 40)} (${count(messages)})`)) || "none"}
        <span className="text-muted"> · </span>
        <Link prefetch={false} className="link" href={conversationPath(datasetId, first.id)}>
          First conversation
        </Link>
      </p>
      <OpeningTurns turns={first.turns} />
    </div>
  );
}
