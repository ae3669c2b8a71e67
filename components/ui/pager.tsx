"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { count } from "@/lib/display";
import { Button } from "./button";
import { useUrlState } from "./url-state";

interface Props {
  summary: string;
  page: number;
  pages: number;
  /** In place of only changing the page number in the address. */
  onTurn?: (page: number) => void;
}

export function Pager({ summary, page, pages, onTurn }: Props) {
  const url = useUrlState();
  const turnTo = onTurn ?? ((to: number) => url.set({ page: to }));
  return (
    <div className="flex items-center gap-2 text-muted tabular-nums">
      <span className="grow">{summary}</span>
      {pages > 1 && (
        <>
          Page {count(page)} of {count(pages)}
          <Button aria-label="Previous page" disabled={page === 1} onClick={() => turnTo(page - 1)}>
            <ChevronLeft />
          </Button>
          <Button aria-label="Next page" disabled={page === pages} onClick={() => turnTo(page + 1)}>
            <ChevronRight />
          </Button>
        </>
      )}
    </div>
  );
}
