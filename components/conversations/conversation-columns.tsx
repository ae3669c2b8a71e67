import { createColumnHelper } from "@tanstack/react-table";
import Link from "next/link";
import { SmallLaneMap } from "@/components/charts/lane-map";
import { LabelTag } from "@/components/labels/label-tag";
import { StatusTag } from "@/components/review/status-tag";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { SCORER_NAMES } from "@/lib/classify/scored-by";
import { count, plural } from "@/lib/display";
import { inCatalogueOrder } from "@/lib/labels/catalogue";
import { conversationPath } from "@/lib/paths";
import { STATUSES } from "@/lib/review/verdict";
import type { ConversationRow } from "@/lib/server/conversations/list";
import type { Found } from "@/lib/server/query/search";
import { zoneName } from "@/lib/transcript/time-words";
import { BeganCell } from "./began";
import { openingTurn } from "./opening-turn";
import { plainSnippet } from "./plain-snippet";

/** The columns that can be sorted, each with the order of its first click. */
export const FIRST_ORDER: Record<string, "asc" | "desc" | undefined> = {
  id: "asc",
  turns: "desc",
  flags: "desc",
  firstFlag: "asc",
  time: "desc",
};

const column = createColumnHelper<object, ConversationRow>();

export function conversationColumns(
  datasetId: string,
  query: ConversationQuery,
  table: string,
  hasTwoScorers: boolean,
) {
  return column.columns([
    column.display({
      id: "id",
      header: "Conversation",
      cell: ({ row: { original: row } }) => (
        <div className="w-40 sm:w-52 lg:w-96">
          <Link
            href={conversationPath(datasetId, row.id, { turn: openingTurn(row, query), run: query.run, table })}
            prefetch={false}
            className="block truncate font-medium after:absolute after:inset-0"
          >
            {row.externalId}
          </Link>
          {row.found ? (
            <p className="line-clamp-2 text-muted text-xs wrap-anywhere">
              Turn {row.found.turn + 1}: …<FoundText {...row.found} />
            </p>
          ) : (
            <p className="truncate text-muted text-xs">{row.agents.join(", ")}</p>
          )}
        </div>
      ),
    }),
    column.display({ id: "flags", header: "Flags", cell: ({ row }) => <Flags row={row.original} /> }),
    ...(hasTwoScorers
      ? [
          column.display({
            id: "scoredBy",
            header: "Scored by",
            cell: ({ row: { original: row } }) => row.scoredBy && SCORER_NAMES[row.scoredBy],
          }),
        ]
      : []),
    column.display({
      id: "lanes",
      header: "Lane map",
      cell: ({ row: { original: row } }) => (
        <SmallLaneMap data={{ ...row, unscored: hasScores(row) ? row.unscoredTurns : "all" }} />
      ),
    }),
    column.display({
      id: "firstFlag",
      header: "First flag",
      cell: ({ row: { original: row } }) => row.flags[0] && `Turn ${count(row.flags[0].turn + 1)}`,
    }),
    column.display({ id: "turns", header: "Turns", cell: ({ row }) => count(row.original.lanes.length) }),
    column.display({
      id: "time",
      header: `Began (${zoneName(query.zone)})`,
      cell: ({ row }) => <BeganCell {...row.original} zone={query.zone} />,
    }),
  ]);
}

function hasScores({ state }: ConversationRow): boolean {
  return state === "classified" || state === "unclassified";
}

function Flags({ row: { state, reason, flags, added, unreadTurns } }: { row: ConversationRow }) {
  if (state === "pending") return <span className="text-muted">Waiting…</span>;
  if (state !== "classified") {
    return (
      <div className="w-64">
        {state === "failed" ? <span className="text-danger">Failed</span> : "Not classified"}
        <p className="line-clamp-2 text-muted text-xs">{reason ?? "The run did not reach it."}</p>
      </div>
    );
  }
  if (flags.length + added.length === 0) {
    const words = unreadTurns > 0 ? `${plural(unreadTurns, "new turn")} not classified` : "Clean";
    return <span className="text-muted">{words}</span>;
  }
  return (
    <ul className="flex flex-wrap gap-x-4">
      {inCatalogueOrder(flags.map((flag) => flag.label)).map((label) => (
        <li key={label} className="flex gap-1.5">
          <LabelTag label={label} />
          <span className="text-muted">{flags.filter((flag) => flag.label === label).length}</span>
        </li>
      ))}
      {STATUSES.map((status) => ({ status, total: flags.filter((flag) => flag.status === status).length }))
        .filter(({ status, total }) => total > 0 && (status !== "unreviewed" || total < flags.length))
        .map(({ status, total }) => (
          <li key={status} className="flex">
            <StatusTag status={status} count={count(total)} />
          </li>
        ))}
      {added.length > 0 && (
        <li className="flex">
          <StatusTag status="added" count={count(added.length)} />
        </li>
      )}
    </ul>
  );
}

function FoundText({ text, start, end }: Found) {
  const part = (from: number, to?: number) => plainSnippet([...text].slice(from, to).join(""));
  return (
    <>
      {part(0, start)}
      <mark>{part(start, end) || [...text].slice(start, end).join("")}</mark>
      {part(end)}
    </>
  );
}
