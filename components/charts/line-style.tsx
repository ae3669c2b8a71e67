import { labelColour } from "@/components/labels/label-colour";

/** Each line has its own dashes and marker, so that colour is never the only cue. The first takes the label's colour. */
const STYLES = [
  { marker: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" },
  { colour: "var(--muted)", dash: "6 4", marker: "M-3-3h6v6h-6z" },
  { colour: "var(--label-other-0)", dash: "2 4", marker: "M0-4 4 3H-4z" },
  { colour: "var(--label-other-1)", dash: "10 4 2 4", marker: "M0-4.5 4.5 0 0 4.5-4.5 0z" },
  { colour: "var(--ink)", dash: "13 5", marker: "M0 4 4-3H-4z" },
];

export type LineStyle = ReturnType<typeof lineStyle>;

export function lineStyle(label: string, place: number) {
  const { colour = labelColour(label), dash, marker } = STYLES[place] ?? {};
  return { colour, dash, marker };
}

export function Marker({ style: { colour, marker }, hollow }: { style: LineStyle; hollow?: boolean }) {
  return (
    <svg aria-hidden="true" viewBox="-6 -6 12 12" className="size-3 shrink-0">
      <path d={marker} stroke={colour} strokeWidth={1.25} fill={hollow ? "var(--page)" : colour} />
    </svg>
  );
}
