import clsx from "clsx";
import { least } from "d3-array";
import { type KeyboardEvent, type MouseEvent, useState } from "react";
import type { DrawnLine, Layout, PlotPoint } from "./layout";
import { Marker } from "./line-style";

export interface Spot<Point = PlotPoint> {
  line: DrawnLine<Point>;
  point: Point;
  text: string;
  chosen: boolean;
}

/** The part of a point's filter that names its line. */
export function lineFilter({ name }: DrawnLine, lines: DrawnLine[]) {
  return name === null ? { otherThan: JSON.stringify(lines.flatMap((line) => line.name ?? [])) } : { line: name };
}

interface Props<Point> {
  name: string;
  spots: Spot<Point>[];
  layout: Layout;
  /** For points so many that they would hide the line. */
  small?: boolean;
  shown?: Spot<Point>;
  onShow: (place?: number) => void;
  onPick: (spot: Spot<Point>) => void;
}

/** The points, as one stop for the Tab key. A pointer anywhere in the plot means the point nearest to it. */
export function Points<Point extends PlotPoint>(props: Props<Point>) {
  const {
    name,
    spots,
    layout: { x, y },
    small,
    shown,
    onShow,
    onPick,
  } = props;
  const [focused, setFocused] = useState(0);
  const nearest = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return least(spots, ({ point }) =>
      Math.hypot(left + (width * x(point.at)) / 100 - clientX, top + (height * y(point.value)) / 100 - clientY),
    );
  };
  const show = (spot?: Spot<Point>) => onShow(spot && spots.indexOf(spot));
  const move = (event: KeyboardEvent) => {
    const next = spots[focused] && neighbour(spots, spots[focused], event.key);
    if (!next) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[spots.indexOf(next)]?.focus();
  };
  return (
    <div
      role="toolbar"
      aria-label={`${name}. Arrow keys move between points.`}
      className="absolute inset-0 cursor-pointer"
      onPointerMove={(event) => event.pointerType === "mouse" && show(nearest(event))}
      onPointerLeave={() => show()}
      onKeyDown={move}
      onClick={(event) => {
        const spot = nearest(event);
        if (spot) onPick(spot);
      }}
    >
      {/* The points at 0% lie on the plot's edge. */}
      <div className="absolute inset-x-0 -inset-y-3" />
      {spots.map((spot, place) => (
        <button
          key={JSON.stringify([spot.line.name, spot.point.at])}
          type="button"
          aria-label={spot.text}
          aria-current={spot.chosen}
          tabIndex={place === Math.min(focused, spots.length - 1) ? 0 : -1}
          className={clsx(
            "pointer-events-none absolute -translate-1/2 rounded-full p-0.5",
            spot.chosen ? "ring-2 ring-ink" : spot === shown && "ring-1 ring-muted",
            small && !spot.chosen && spot !== shown && "scale-50",
          )}
          style={{ left: `${x(spot.point.at)}%`, top: `${y(spot.point.value)}%` }}
          onFocus={() => {
            setFocused(place);
            show(spot);
          }}
          onBlur={() => show()}
          onClick={(event) => {
            event.stopPropagation();
            onPick(spot);
          }}
        >
          <Marker style={spot.line.style} hollow={spot.point.thin} />
        </button>
      ))}
    </div>
  );
}

function neighbour<Each extends Spot>(spots: Each[], from: Each, key: string): Each | undefined {
  const lines = [...new Set(spots.map(({ line }) => line))];
  const onLine = (step: number) => spots.filter(({ line }) => line === lines[lines.indexOf(from.line) + step]);
  const across = (step: number) => least(onLine(step), ({ point }) => Math.abs(point.at - from.point.at)) ?? from;
  const along = (step: number) => onLine(0)[onLine(0).indexOf(from) + step] ?? from;
  return {
    ArrowLeft: along(-1),
    ArrowRight: along(1),
    ArrowUp: across(-1),
    ArrowDown: across(1),
    Home: onLine(0)[0],
    End: onLine(0).at(-1),
  }[key];
}
