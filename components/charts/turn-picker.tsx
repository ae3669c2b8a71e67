import { least } from "d3-array";
import type { MouseEvent, ReactNode } from "react";

interface Props {
  /** The turns that have a point, numbered from 1. */
  turns: number[];
  /** The turn at the right end of the axis. */
  last: number;
  /** The pixels between the plot and each side of the chart. */
  inset: { left: number; right: number };
  onPick: (turn: number) => void;
  children: ReactNode;
}

/** Picks the turn nearest to a click. Recharts reports the turn last hovered, which on touch is the tap before. */
export function TurnPicker({ turns, last, inset, onPick, children }: Props) {
  const pick = ({ clientX, currentTarget }: MouseEvent) => {
    const box = currentTarget.getBoundingClientRect();
    const share = (clientX - box.left - inset.left) / (box.width - inset.left - inset.right);
    const nearest = least(turns, (turn) => Math.abs(turn - 1 - share * (last - 1)));
    if (nearest !== undefined) onPick(nearest);
  };
  return (
    // biome-ignore lint/a11y: a shortcut for pointers, to turns that the page's keys and links also reach
    <div className="*:cursor-pointer!" onClick={pick}>
      {children}
    </div>
  );
}
