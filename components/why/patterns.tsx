import Link from "next/link";
import { labelColour } from "@/components/labels/label-colour";
import { count, plural } from "@/lib/display";
import { conversationPath } from "@/lib/paths";
import type { Why } from "@/lib/server/analytics/why/get";

interface Props {
  datasetId: string;
  run?: string;
  label: string;
  why: Why;
}

export function Patterns({ datasetId, run, label, why: { patterns, flags, flagsRead } }: Props) {
  const rest = patterns.reduce((left, pattern) => left - pattern.flags, flagsRead);
  const read =
    flagsRead < flags ? `${count(flagsRead)} flags drawn at random from ${count(flags)}` : plural(flags, "flag");
  return (
    <div className="min-w-0">
      <h3 className="pb-1 font-medium text-muted text-xs">Patterns in {read}</h3>
      <ul className="divide-y border-t">
        {patterns.map(({ name, flags: size, conversations, example }) => (
          <li key={name} className="py-2">
            <div className="flex flex-wrap items-baseline justify-between gap-x-3">
              <span className="min-w-0 font-medium [overflow-wrap:anywhere]">{name}</span>
              <span className="flex items-center gap-2 whitespace-nowrap text-muted text-xs tabular-nums">
                <span>
                  <b className="font-semibold text-ink">{plural(size, "flag")}</b> in{" "}
                  {plural(conversations, "conversation")}
                </span>
                <span className="h-1.5 w-12 rounded-xs bg-wash">
                  <span
                    className="block h-full rounded-xs"
                    style={{ width: `${(100 * size) / flagsRead}%`, background: labelColour(label) }}
                  />
                </span>
              </span>
            </div>
            <Link
              href={conversationPath(datasetId, example.conversationId, { turn: example.turn, run })}
              prefetch={false}
              className="group flex flex-col gap-x-2 sm:flex-row text-muted text-xs leading-6 hover:text-ink"
            >
              <span className="line-clamp-2 min-w-0 grow [overflow-wrap:anywhere] sm:line-clamp-1 group-hover:underline">
                <span className="font-medium">{example.speaker}:</span> “{example.quote}”
              </span>
              <span className="whitespace-nowrap">
                Turn {example.turn + 1}, {example.confirmed ? "confirmed" : "unconfirmed"}
              </span>
            </Link>
          </li>
        ))}
        {rest > 0 && (
          <li className="py-2 text-muted text-xs">
            {patterns.length > 0
              ? `${plural(rest, "other flag")} ${rest === 1 ? "is" : "are"} in rarer patterns, or in none.`
              : "No reason or wording recurs often enough to call a pattern."}
          </li>
        )}
      </ul>
    </div>
  );
}
