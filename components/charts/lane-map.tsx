import { labelColour } from "@/components/labels/label-colour";
import { useLabelName } from "@/components/labels/labels-provider";
import { plural } from "@/lib/display";
import { type LaneCell, type LaneData, laneCells } from "./lane-cells";

const SMALL_COLUMNS = 48;
const SMALL_CELL = 6;
/** The share of its row that a turn with no flag takes. */
const BAR = 0.44;

/** A flagged turn fills its row, with a stripe a label. A clean one is a low bar, and one with no score is hollow. */
function Cell({ cell, width, height }: { cell: LaneCell; width: number; height: number }) {
  const place = { x: cell.column * width + 0.5, width: width - 1, rx: 1 };
  const top = cell.row * height;
  if (cell.labels.length === 0) {
    const paint = cell.scored ? { fill: "var(--edge)" } : { fill: "var(--page)", stroke: "var(--edge)" };
    return <rect {...place} {...paint} y={top + ((1 - BAR) / 2) * height} height={BAR * height} />;
  }
  const stripe = (height - 1) / cell.labels.length;
  return cell.labels.map((label, index) => (
    <rect key={label} {...place} y={top + 0.5 + index * stripe} height={stripe} fill={labelColour(label)} />
  ));
}

function Lanes({ rows, length, height }: { rows: number; length: number; height: number }) {
  const path = Array.from({ length: rows }, (_, row) => `M0 ${(row + 0.5) * height}h${length}`).join("");
  return <path d={path} stroke="var(--line)" />;
}

function describe({ lanes, flags }: LaneData): string {
  return `Lane map: ${plural(lanes.length, "turn")}, ${plural(flags.length, "flag")}`;
}

export function SmallLaneMap({ data }: { data: LaneData }) {
  const { cells, names, columns } = laneCells(data, { columns: SMALL_COLUMNS, rows: 8 });
  const height = names.length > 3 ? 6 : 11;
  // A page has some thousand clean cells, which draw far sooner as one path.
  const isClean = (cell: LaneCell) => cell.scored && cell.labels.length === 0;
  const bars = cells
    .filter(isClean)
    .map(({ column, row }) => `M${column * SMALL_CELL + 0.5} ${(row + 0.5) * height}h${SMALL_CELL - 1}`);
  return (
    <svg role="img" aria-label={describe(data)} width={SMALL_COLUMNS * SMALL_CELL} height={names.length * height}>
      <Lanes rows={names.length} length={columns * SMALL_CELL} height={height} />
      <path d={bars.join("")} stroke="var(--edge)" strokeWidth={BAR * height} />
      {cells
        .filter((cell) => !isClean(cell))
        .map((cell) => (
          <Cell key={cell.turn} cell={cell} width={SMALL_CELL} height={height} />
        ))}
    </svg>
  );
}

const ROW = 18;
const WIDTH = 320;

/** The transcript's minimap. The keys that move by turn and by flag are its keyboard equivalent. */
export function LaneMap({
  data,
  current,
  onSelect,
}: {
  data: LaneData;
  current: number;
  onSelect: (turn: number) => void;
}) {
  const labelName = useLabelName();
  const { cells, names, columns, turnsPerCell } = laneCells(data, { columns: 80, rows: 12 });
  const width = Math.min(24, WIDTH / columns);
  const height = names.length * ROW;
  const selectAt = (event: React.MouseEvent<SVGSVGElement>) => {
    const box = event.currentTarget.getBoundingClientRect();
    const column = Math.floor((((event.clientX - box.left) / box.width) * WIDTH) / width);
    const inColumn = cells.filter((cell) => cell.column === column);
    const cell = inColumn.find((each) => each.labels.length > 0) ?? inColumn[0];
    onSelect(cell?.turn ?? column * turnsPerCell);
  };
  return (
    <div className="flex gap-2">
      <ul className="w-20 shrink-0 text-muted text-xs" style={{ lineHeight: `${ROW}px` }}>
        {names.map((name) => (
          <li key={name} className="truncate">
            {name}
          </li>
        ))}
      </ul>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: j, k, f and p do the same from anywhere on the page */}
      <svg
        role="img"
        aria-label={describe(data)}
        viewBox={`0 0 ${WIDTH} ${height}`}
        preserveAspectRatio="none"
        height={height}
        className="min-w-0 grow cursor-pointer overflow-visible"
        onClick={selectAt}
      >
        <Lanes rows={names.length} length={columns * width} height={ROW} />
        {cells.map((cell) => (
          <g key={cell.turn}>
            <title>{`Turn ${cell.turn + 1}: ${cell.labels.map(labelName).join(", ") || (cell.scored ? "clean" : "not classified")}`}</title>
            <Cell cell={cell} width={width} height={ROW} />
          </g>
        ))}
        <rect
          x={Math.floor(current / turnsPerCell) * width - 0.5}
          y={-2}
          width={width + 1}
          height={height + 4}
          rx={2}
          fill="none"
          stroke="var(--ink)"
        />
      </svg>
    </div>
  );
}
