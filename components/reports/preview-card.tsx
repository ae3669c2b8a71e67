import { max } from "d3-array";
import { clip, percent } from "@/lib/display";
import { nameIn } from "@/lib/report/definitions";
import type { Frozen } from "@/lib/report/frozen";
import { headlineOf } from "@/lib/report/headline";
import { trustOf } from "@/lib/report/trust";

export const PREVIEW_SIZE = { width: 1200, height: 630 };

const MOST_BARS = 4;
const [INK, MUTED, BASE, BAR] = ["#1a1c21", "#5d626d", "#c6c9d0", "#d98200"];

/** For any letter that its own font lacks, the renderer would send the text to another host to fetch a font. */
const UNDRAWABLE = /[^ -~À-ÿ…’“”–]+/gu;
const drawable = (text: string, length: number) => clip(text.normalize().replace(UNDRAWABLE, "…"), length);

/** The picture that a chat shows for a link. It is given no examples or notes, so it can quote no transcript. */
export function PreviewCard({ title, data }: Pick<Frozen, "title" | "data">) {
  const verdict = drawable(headlineOf(data).verdict, 130);
  const measured = data.provenance.comparable ? (data.tables[0]?.rows ?? []).filter(({ rate }) => rate) : [];
  const isCorrected = measured.every(({ corrected }) => corrected);
  const bars = measured.slice(0, MOST_BARS).map(({ group, rate, corrected, conversations }, place) => ({
    name: /[^…\s]/.test(drawable(group, 24)) ? drawable(group, 24) : `Group ${place + 1}`,
    value: (isCorrected ? corrected : rate)?.value ?? 0,
    conversations,
  }));
  const longest = max(bars, ({ value }) => value) || 1;
  const caption = [
    `${nameIn(data, data.spec.primary)}, share of conversations`,
    !isCorrected && measured.some(({ corrected }) => corrected) && "before correction",
    measured.length > MOST_BARS && `${MOST_BARS} of ${measured.length} groups`,
    data.provenance.sources.some((source) => source.modelWritten) && "model-written data",
  ];
  const column = { display: "flex", flexDirection: "column" } as const;
  return (
    <div
      style={{
        ...column,
        ...PREVIEW_SIZE,
        justifyContent: "space-between",
        padding: 56,
        background: "#fff",
        color: INK,
      }}
    >
      <div style={{ ...column, gap: 14 }}>
        <div style={{ fontSize: 26, color: MUTED }}>{`Turnwise – ${drawable(title, 68)}`}</div>
        <div style={{ fontSize: verdict.length > 60 ? 46 : 64, lineHeight: 1.12 }}>{verdict}</div>
      </div>
      <div style={{ ...column, gap: 12, fontSize: 28 }}>
        {bars.length > 0 && (
          <div style={{ fontSize: 22, color: MUTED }}>{drawable(caption.filter(Boolean).join(", "), 100)}</div>
        )}
        {bars.map(({ name, value, conversations }, place) => (
          <div key={place} style={{ display: "flex", alignItems: "center", gap: 16 }}>
            <div style={{ width: 330, overflow: "hidden", whiteSpace: "nowrap" }}>{name}</div>
            <div
              style={{
                width: 3 + (500 * value) / longest,
                height: 30,
                borderRadius: 4,
                background: place === 0 && bars.length > 1 ? BASE : BAR,
              }}
            />
            <div>{percent(value)}</div>
            <div style={{ fontSize: 22, color: MUTED }}>{`of ${conversations}`}</div>
          </div>
        ))}
      </div>
      <div style={{ fontSize: 22, color: MUTED }}>{drawable(trustOf(data).basis, 180)}</div>
    </div>
  );
}
