import Link from "next/link";
import { Section } from "@/components/ui/section";
import { count } from "@/lib/display";
import { ARMS } from "@/lib/experiment/replay/design";
import type { FixResult } from "@/lib/server/fixes/get";
import { ARM_NAMES } from "./words";

export function SourceTable({ sources, chosen }: { sources: FixResult["sources"]; chosen?: string }) {
  return (
    <Section title="By conversation" note="How many of its replays were flagged. Choose one to read them.">
      <div className="max-w-3xl overflow-x-auto">
        <table className="w-full text-right tabular-nums [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1.5 [&_tr]:border-b">
          <thead className="whitespace-nowrap text-muted text-xs">
            <tr className="*:font-normal">
              <th className="text-left">Conversation</th>
              <th>From turn</th>
              {ARMS.map((arm) => (
                <th key={arm}>{ARM_NAMES[arm]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sources.map(({ conversationId, name, turn, ...arms }) => (
              <tr key={conversationId} className={conversationId === chosen ? "bg-wash" : undefined}>
                <td className="text-left normal-nums wrap-anywhere">
                  <Link
                    href={`?source=${conversationId}#continuations`}
                    prefetch={false}
                    aria-current={conversationId === chosen || undefined}
                    className="link"
                  >
                    {name ?? "A deleted conversation"}
                  </Link>
                </td>
                <td>{turn + 1}</td>
                {ARMS.map((arm) => (
                  <td key={arm} className="whitespace-nowrap">
                    {count(arms[arm].flagged)} of {count(arms[arm].flagged + arms[arm].clean)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
