"use client";

import { tableFeatures, useTable } from "@tanstack/react-table";
import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useMemo, useRef } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Pager } from "@/components/ui/pager";
import { TableScroll } from "@/components/ui/section";
import { useUrlState } from "@/components/ui/url-state";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { plural } from "@/lib/display";
import { datasetPath } from "@/lib/paths";
import type { ConversationPage } from "@/lib/server/conversations/list";
import { conversationColumns, FIRST_ORDER } from "./conversation-columns";

// Sorting, filtering and paging happen on the server.
const features = tableFeatures({});

export function ConversationTable({
  datasetId,
  page,
  query,
}: {
  datasetId: string;
  page: ConversationPage;
  query: ConversationQuery;
}) {
  const url = useUrlState();
  const search = useSearchParams().toString();
  const hasTwoScorers = page.rows.some((row) => row.scoredBy);
  // Each refresh brings an equal query, and new columns would take the focus from a row.
  const columns = useMemo(
    () => conversationColumns(datasetId, query, search, hasTwoScorers),
    [datasetId, JSON.stringify(query), search, hasTwoScorers],
  );
  const table = useTable({ features, columns, data: page.rows, getRowId: (row) => row.id });
  const element = useRef<HTMLTableElement>(null);
  const turnTo = (number: number) => {
    url.set({ page: number });
    element.current?.parentElement?.focus({ preventScroll: true });
    element.current?.closest("#conversations")?.scrollIntoView();
  };
  const reversed = query.order === "asc" ? "desc" : "asc";
  const Arrow = query.order === "asc" ? ArrowUp : ArrowDown;

  if (page.total === 0) {
    const clear = (
      <ButtonLink href={datasetPath(datasetId, { run: query.run })} scroll={false}>
        Clear filters
      </ButtonLink>
    );
    return (
      <Empty title="No conversation matches" action={clear}>
        {query.q
          ? "Search looks for these words together and in this order, in turns and in ids. Try fewer words."
          : "Try fewer filters."}
      </Empty>
    );
  }
  return (
    <>
      <TableScroll label="Table of conversations">
        <table ref={element} className="data-table">
          <thead>
            <tr>
              {table.getFlatHeaders().map((header) => {
                const sorted = header.id === query.sort;
                const firstOrder = FIRST_ORDER[header.id];
                return (
                  <th key={header.id} aria-sort={sorted ? `${query.order}ending` : undefined}>
                    {firstOrder ? (
                      <button
                        type="button"
                        className={clsx("inline-flex items-center gap-1 hover:text-ink", sorted && "text-ink")}
                        onClick={() => url.set({ sort: header.id, order: sorted ? reversed : firstOrder })}
                      >
                        <table.FlexRender header={header} />
                        {sorted && <Arrow className="size-3" />}
                      </button>
                    ) : (
                      <table.FlexRender header={header} />
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr key={row.id} className="relative hover:bg-wash">
                {row.getAllCells().map((cell) => (
                  <td key={cell.id}>
                    <table.FlexRender cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </TableScroll>
      <Pager summary={plural(page.total, "conversation")} page={page.page} pages={page.pages} onTurn={turnTo} />
    </>
  );
}
