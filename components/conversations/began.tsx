import type { StartSource } from "@/lib/transcript/start";
import { inWords, zoneName } from "@/lib/transcript/time-words";

interface Props {
  startedAt: string;
  startedFrom: StartSource;
  zone?: string;
}

/** For a table whose heading names the zone. */
export function BeganCell({ startedAt, startedFrom, zone }: Props) {
  const { day, minute } = inWords(startedAt, zone);
  return (
    <div className="whitespace-nowrap tabular-nums">
      <time dateTime={startedAt} className={startedFrom === "arrival" ? "text-muted" : undefined}>
        {day}, {minute}
      </time>
      {startedFrom === "arrival" && <p className="text-muted text-xs">Arrival; no time in log</p>}
    </div>
  );
}

export function BeganSentence({ startedAt, startedFrom, zone }: Props) {
  const { day, minute } = inWords(startedAt, zone);
  const time = (
    <time dateTime={startedAt}>
      {day} at {minute} {zoneName(zone)}
    </time>
  );
  if (startedFrom === "arrival") return <>It arrived on {time}. Its log does not say when it took place.</>;
  return (
    <>
      It began on {time}
      {startedFrom === "metadata" && ", by its metadata"}.
    </>
  );
}
