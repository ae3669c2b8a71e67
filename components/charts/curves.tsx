import type { DrawnLine, Layout, PlotPoint } from "./layout";

/** The grid, bands and lines. They stretch with the plot, while strokes keep their width. */
export function Curves({ lines, layout: { x, y, shares } }: { lines: DrawnLine[]; layout: Layout }) {
  const trace = (points: PlotPoint[], key: "value" | "low" | "high") =>
    points.map((point) => `${x(point.at)},${y(point[key])}`);
  const stretches = lines
    .toReversed()
    .flatMap(({ points, style }, line) =>
      stretchesOf(points).map((stretch, place) => ({ ...stretch, key: `${line} ${place}`, style })),
    );
  const lone = lines.flatMap(({ points, style }, line) =>
    points
      .filter(({ afterGap }, place) => (place === 0 || afterGap) && (!points[place + 1] || points[place + 1]?.afterGap))
      .map((point) => ({ ...point, key: `${line} ${point.at}`, style })),
  );
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      className="absolute inset-0 size-full overflow-visible **:[vector-effect:non-scaling-stroke]"
      fill="none"
    >
      {shares.map((share) => (
        <path key={share} d={`M0 ${y(share)}H100`} stroke={share === 0 ? "var(--edge)" : "var(--line)"} />
      ))}
      {stretches.map(({ key, style, points, opacity }) => (
        <polygon
          key={key}
          points={[...trace(points, "high"), ...trace(points, "low").reverse()].join(" ")}
          fill={style.colour}
          opacity={(lines.length > 2 ? 0.08 : 0.15) * opacity}
        />
      ))}
      {lone.map(({ key, style, at, low, high, thin }) => (
        <path
          key={key}
          d={`M${x(at)} ${y(low)}V${y(high)}`}
          stroke={style.colour}
          strokeWidth={lone.length > 20 ? 4 : 10}
          opacity={thin ? 0.08 : 0.15}
        />
      ))}
      {stretches.map(({ key, style, points, opacity }) => (
        <polyline
          key={key}
          points={trace(points, "value").join(" ")}
          stroke={style.colour}
          strokeDasharray={style.dash}
          strokeWidth={2}
          strokeLinejoin="round"
          opacity={opacity}
        />
      ))}
    </svg>
  );
}

/** The unbroken pieces of a line. A piece that leads to or from a thin point is faint. */
function stretchesOf(points: PlotPoint[]) {
  const stretches: { points: PlotPoint[]; opacity: number }[] = [];
  points.forEach((point, place) => {
    const [before, last] = [points[place - 1], stretches.at(-1)];
    if (!before || point.afterGap) return;
    const opacity = before.thin || point.thin ? 0.4 : 1;
    if (last?.opacity === opacity && last.points.at(-1) === before) last.points.push(point);
    else stretches.push({ points: [before, point], opacity });
  });
  return stretches;
}
