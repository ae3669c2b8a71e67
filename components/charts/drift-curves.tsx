import type { OwnTurnPoint } from "@/lib/stats/own-turns";
import type { DrawnLine, Layout } from "./drift-layout";

/** The grid, bands and lines. They stretch with the plot, while strokes keep their width. */
export function DriftCurves({ lines, layout: { x, y, shares } }: { lines: DrawnLine[]; layout: Layout }) {
  const trace = (points: OwnTurnPoint[], key: "value" | "low" | "high") =>
    points.map((point) => `${x(point.at)},${y(point[key])}`);
  const stretches = lines.toReversed().flatMap(({ points, style }, place) => {
    const firstThin = points.findIndex(({ thin }) => thin);
    const end = firstThin === -1 ? points.length : firstThin;
    return [
      { key: `${place}`, style, points: points.slice(0, end), opacity: 1 },
      { key: `${place} thin`, style, points: points.slice(Math.max(0, end - 1)), opacity: 0.4 },
    ].filter((stretch) => stretch.points.length > 1);
  });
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
      {lines.map(
        ({ points: [only, second], style, name }) =>
          only &&
          !second && (
            <path
              key={JSON.stringify(name)}
              d={`M${x(only.at)} ${y(only.low)}V${y(only.high)}`}
              stroke={style.colour}
              strokeWidth={10}
              opacity={0.15}
            />
          ),
      )}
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
