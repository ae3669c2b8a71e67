import { inWords, zoneName } from "@/lib/transcript/time-words";

export interface TurnTimeProps {
  time?: string;
  /** That of the turn before. The day is given only where it changes. */
  timeBefore?: string;
  zone?: string;
}

export function TurnTime({ time, timeBefore, zone }: TurnTimeProps) {
  if (!time) return null;
  const { day, second } = inWords(time, zone);
  const whole = `${day}, ${second} ${zoneName(zone)}`;
  const isSameDay = timeBefore && inWords(timeBefore, zone).day === day;
  return (
    <time dateTime={time} title={whole} className="tabular-nums">
      {isSameDay ? second : whole}
    </time>
  );
}
