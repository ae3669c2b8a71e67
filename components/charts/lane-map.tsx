import { groups } from "d3-array";
import { labelColour } from "@/components/labels/label-colour";
import { useLabelName } from "@/components/labels/labels-provider";
import { plural } from "@/lib/display";
import { type LaneCell, type LaneData, laneCells } from "./lane-cells";

const SMALL_COLUMNS = 48;
const SMALL_CELL = 6;
/** The share of its row that a turn with no flag takes. */
const BAR = 0.44;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  fill: string;
  stroke?: string;
}

/** A flagged turn fills its row, with a stripe a label. A clean one is a low bar, and one with no score is hollow. */
function boxesOf({ row, column, labels, scored }: LaneCell, cellWidth: number, height: number): Box[] {
  const [x, width, top] = [column * cellWidth + 0.5, cellWidth - 1, row * height];
  if (labels.length === 0) {
    const paint = scored ? { fill: "var(--edge)" } : { fill: "var(--page)", stroke: "var(--edge)" };
    return [{ x, width, y: top + ((1 - BAR) / 2) * height, height: BAR * height, ...paint }];
  }
  const stripe = (height - 1) / labels.length;
  return labels.map((label, index) => ({
    x,
    width,
    y: top + 0.5 + index * stripe,
    height: stripe,
    fill: labelColour(label),
  }));
}

const short = (length: number) => Math.round(length * 10) / 10;
const outline = ({ x, y, width, height }: Box) => `M${x} ${short(y)}h${width}v${short(height)}h${-width}z`;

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
  // A page has some thousand cells, which draw far sooner as one path for each colour.
  const byFill = groups(
    cells.flatMap((cell) => boxesOf(cell, SMALL_CELL, height)),
    ({ fill }) => fill,
  );
  return (
    <svg role="img" aria-label={describe(data)} width={SMALL_COLUMNS * SMALL_CELL} height={names.length * height}>
      <Lanes rows={names.length} length={columns * SMALL_CELL} height={height} />
      {byFill.map(([fill, boxes]) => (
        <path key={fill} d={boxes.map(outline).join("")} fill={fill} stroke={boxes[0]?.stroke} />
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
            {boxesOf(cell, width, ROW).map((box) => (
              <rect key={box.y} {...box} rx={1} />
            ))}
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
