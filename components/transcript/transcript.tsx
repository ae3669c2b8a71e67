"use client";

import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { isScored, type TurnResult } from "@/lib/classify/contract";
import type { Conversation } from "@/lib/transcript/conversation";
import { type TurnExtras, TurnView, type TurnViewProps } from "./turn-view";

/** Few enough to draw within a frame or two. */
const BLOCK_TURNS = 15;
/** Turns this near to the current one are always drawn. */
const NEAR_TURNS = 15;
/** A conversation this short is drawn whole, so that the browser's own search covers it. */
const WHOLE_TURNS = 60;
const ESTIMATED_TURN_PX = 110;

interface Props {
  conversation: Pick<Conversation, "agents" | "turns">;
  results?: TurnResult[];
  current: number;
  sought?: string;
  zone?: string;
  linkTo?: (index: number) => string;
  onSelect: TurnViewProps["onSelect"];
  /** Returning nothing spares the turn from rendering again. */
  extras?: (index: number) => TurnExtras | undefined;
}

export function Transcript({
  conversation: { agents, turns },
  results = [],
  current,
  sought,
  zone,
  linkTo,
  onSelect,
  extras,
}: Props) {
  const roles = useMemo(() => new Map(agents.map(({ name, role }) => [name, role])), [agents]);
  const currentResult = results[current];
  const currentFlags = isScored(currentResult) ? currentResult.flags : [];
  const cited = new Set(currentFlags.flatMap((flag) => flag.evidence.map(({ turn }) => turn)));
  const starts = Array.from({ length: Math.ceil(turns.length / BLOCK_TURNS) }, (_, block) => block * BLOCK_TURNS);

  return (
    <section aria-label="Transcript" className="min-w-0">
      {starts.map((start) => (
        <LazyBlock
          key={start}
          turns={Math.min(BLOCK_TURNS, turns.length - start)}
          needed={
            turns.length <= WHOLE_TURNS || (current > start - NEAR_TURNS && current < start + BLOCK_TURNS + NEAR_TURNS)
          }
          render={() =>
            turns.slice(start, start + BLOCK_TURNS).map((turn, offset) => {
              const index = start + offset;
              return (
                <TurnView
                  key={index}
                  index={index}
                  turn={turn}
                  role={roles.get(turn.speaker)}
                  result={results[index]}
                  isCurrent={index === current}
                  citedBy={index !== current && cited.has(index) ? currentFlags : undefined}
                  sought={sought}
                  timeBefore={turns[index - 1]?.time}
                  zone={zone}
                  href={linkTo?.(index)}
                  onSelect={onSelect}
                  extras={extras?.(index)}
                />
              );
            })
          }
        />
      ))}
    </section>
  );
}

/** Holds a place until the reader comes near, and then stays, so that the browser's own search finds what was seen. */
function LazyBlock({ turns, needed, render }: { turns: number; needed: boolean; render: () => ReactNode }) {
  const place = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState(needed);
  if (needed && !shown) setShown(true);
  useEffect(() => {
    if (shown || !place.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setShown(true),
      {
        rootMargin: "1500px",
      },
    );
    observer.observe(place.current);
    return () => observer.disconnect();
  }, [shown]);
  return (
    <div ref={place} style={shown ? undefined : { height: turns * ESTIMATED_TURN_PX }}>
      {shown && render()}
    </div>
  );
}
