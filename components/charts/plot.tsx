import clsx from "clsx";
import type { ReactNode } from "react";
import { axisPercent } from "./axes";
import { Curves } from "./curves";
import { type DrawnLine, type Layout, spreadOut } from "./layout";
import { Marker } from "./line-style";

/** The height of a line's name, which may wrap once, as a percentage of the plot's. */
const NAME_HEIGHT = 13;

interface Props {
  lines: DrawnLine[];
  layout: Layout;
  yTitle: string;
  /** For a lone line that the heading names. */
  unnamed?: boolean;
  /** More rows of the grid, whose columns are the axis, the plot and the names. */
  below: ReactNode;
  children: ReactNode;
}

/** An axis of shares, and lines with their names beside them. */
export function Plot({ lines, layout, yTitle, unnamed, below, children }: Props) {
  const { y, shares } = layout;
  const names = spreadOut(
    lines.map(({ points }) => y(points.at(-1)?.value ?? 0)),
    NAME_HEIGHT,
  );
  return (
    <div
      className={clsx(
        "grid gap-x-1.5 pt-2 text-[11px] text-muted tabular-nums leading-4",
        unnamed
          ? "grid-cols-[3.25rem_minmax(0,1fr)_0.5rem]"
          : "grid-cols-[3.25rem_minmax(0,1fr)_5.5rem] sm:grid-cols-[3.25rem_minmax(0,1fr)_9.5rem]",
      )}
    >
      <div className="relative">
        <span className="absolute top-0 h-full rotate-180 text-center [writing-mode:vertical-rl]">{yTitle}</span>
        {shares.map((share) => (
          <span key={share} className="absolute right-0 -translate-y-1/2" style={{ top: `${y(share)}%` }}>
            {axisPercent(share)}
          </span>
        ))}
      </div>
      <div className="relative h-56">
        <Curves lines={lines} layout={layout} />
        {children}
      </div>
      <div className="relative">
        {!unnamed &&
          lines.map(({ name, title, style }, place) => (
            <p
              key={JSON.stringify(name)}
              title={title}
              className="absolute inset-x-0 flex -translate-y-1/2 items-center gap-1 font-medium text-ink text-xs leading-3.5"
              style={{ top: `${names[place]}%` }}
            >
              <Marker style={style} />
              <span className="line-clamp-2 min-w-0 break-words">{title}</span>
            </p>
          ))}
      </div>
      {below}
    </div>
  );
}
