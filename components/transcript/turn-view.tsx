"use client";

import clsx from "clsx";
import { memo, type ReactNode, useMemo } from "react";
import { labelColour } from "@/components/labels/label-colour";
import { type Flag, isScored, type TurnResult } from "@/lib/classify/contract";
import { clip } from "@/lib/display";
import { isMessage, type Turn } from "@/lib/transcript/conversation";
import { FlagNote } from "./flag-note";
import { type Span, spansOfWords } from "./highlight";
import { MessageText, PlainText } from "./message-text";
import { TurnTime, type TurnTimeProps } from "./turn-time";

const KIND_NAMES = {
  message: "Message",
  tool_call: "Tool call",
  tool_result: "Tool result",
  reasoning: "Reasoning",
  system: "System",
};
const NO_FLAGS: Flag[] = [];
/** For the reasons under a turn that is taller than the window. Shadows, since padding would move the text. */
const STAYS_IN_SIGHT = "bottom-2 bg-wash shadow-[0_-3px_var(--wash),0_-4px_var(--line),0_8px_var(--wash)] lg:sticky";

/** What a page adds to a turn, such as verdicts. */
export interface TurnExtras {
  corner?: ReactNode;
  underFlag?: (label: string) => ReactNode;
  below?: ReactNode;
}

export interface TurnViewProps extends Omit<TurnTimeProps, "time"> {
  index: number;
  turn: Turn;
  role?: string;
  result?: TurnResult;
  isCurrent: boolean;
  /** The current turn's flags, if their evidence points here. */
  citedBy?: Flag[];
  /** Words to mark. */
  sought?: string;
  href?: string;
  onSelect: (index: number, options?: { scroll: boolean }) => void;
  extras?: TurnExtras;
}

export const TurnView = memo(function TurnView(props: TurnViewProps) {
  const { index, turn, role, result, isCurrent, citedBy = NO_FLAGS, sought, href, onSelect, extras } = props;
  const time = <TurnTime time={turn.time} timeBefore={props.timeBefore} zone={props.zone} />;
  const flags = isScored(result) ? result.flags : NO_FLAGS;
  const found = useMemo(() => spansOfWords(turn.content, sought), [turn.content, sought]);
  const spans = useMemo(() => [...found, ...spansIn(index, [...flags, ...citedBy])], [found, index, flags, citedBy]);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the turn's number is a link that does the same
    <article
      id={`turn-${index + 1}`}
      data-turn={index}
      aria-label={`Turn ${index + 1}`}
      aria-current={isCurrent || undefined}
      className={clsx("flex gap-3 border-l-[3px] py-2.5 pr-3 pl-1", isCurrent && "rounded-r-md bg-wash")}
      style={{ borderColor: flags[0] ? labelColour(flags[0].label) : "transparent" }}
      onClick={() => onSelect(index, { scroll: false })}
    >
      <a
        href={href ?? `#turn-${index + 1}`}
        aria-label={`Link to turn ${index + 1}`}
        className="h-6 min-w-7 shrink-0 text-right text-muted text-xs tabular-nums leading-5 hover:text-ink hover:underline"
        onClick={(event) => event.metaKey || event.ctrlKey || event.preventDefault()}
      >
        {index + 1}
      </a>
      <div className="min-w-0 grow space-y-1.5">
        {isMessage(turn) ? (
          <>
            <div className="flex h-5 items-center justify-between gap-2">
              <Speaker turn={turn} role={role} time={time} />
              {extras?.corner}
            </div>
            <MessageText text={turn.content} spans={spans} />
          </>
        ) : (
          <details open={found.length > 0} className="text-muted text-xs leading-5">
            <summary className="truncate">
              <span className="font-medium">{KIND_NAMES[turn.kind ?? "message"]}</span> · {clip(turn.speaker, 60)}
              {turn.time && <> · {time}</>} · {clip(turn.content, 160)}
            </summary>
            <div className="mt-1 rounded-md border p-3 font-mono text-ink">
              <PlainText text={turn.content} spans={found} />
            </div>
          </details>
        )}
        {result && !isScored(result) && turn.content.trim() && (
          <p className="text-muted text-xs italic">Not classified. {result.unclassified}</p>
        )}
        <div className={clsx("space-y-1.5 empty:hidden", isCurrent && STAYS_IN_SIGHT)}>
          {flags.map((flag) => (
            <div key={flag.label}>
              <FlagNote flag={flag} index={index} onSelect={onSelect} />
              {extras?.underFlag?.(flag.label)}
            </div>
          ))}
        </div>
        {extras?.below}
      </div>
    </article>
  );
});

function Speaker({ turn, role, time }: { turn: Turn; role?: string; time: ReactNode }) {
  const details = [
    role?.toLowerCase() !== turn.speaker.toLowerCase() && role,
    turn.to?.length && `to ${turn.to.join(", ")}`,
    turn.round !== undefined && `round ${turn.round}`,
  ].filter(Boolean);
  return (
    <p className="truncate">
      <span className="font-semibold">{clip(turn.speaker, 80)}</span>
      <span className="ml-2 text-muted text-xs">
        {details.join(" · ")}
        {details.length > 0 && turn.time && " · "}
        {time}
      </span>
    </p>
  );
}

function spansIn(index: number, flags: Flag[]): Span[] {
  return flags.flatMap(({ label, evidence }) =>
    evidence.filter(({ turn }) => turn === index).map(({ start, end }) => ({ start, end, colour: labelColour(label) })),
  );
}
