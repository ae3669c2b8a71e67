import { CircleAlert, CircleCheck } from "lucide-react";
import Link from "next/link";
import { Section } from "@/components/ui/section";
import { ago } from "@/lib/display";
import type { AlertSummary } from "@/lib/server/monitors/alerts";

export function AlertList({ alerts }: { alerts: AlertSummary[] }) {
  if (alerts.length === 0) return null;
  return (
    <Section id="alerts" title="Alerts" note="Each has the numbers as they were when it opened.">
      <ul className="divide-y border-y">
        {alerts.map(({ id, title, detail, ending, examples, isPaused, openedAt, endedAt }) => (
          <li key={id} id={`alert-${id}`} className="flex scroll-mt-16 gap-2.5 py-3">
            {endedAt ? (
              <CircleCheck className="mt-0.5 size-4 shrink-0 text-muted" />
            ) : (
              <CircleAlert className="mt-0.5 size-4 shrink-0 text-danger" />
            )}
            <div className="min-w-0 grow space-y-1 wrap-anywhere">
              <div className="flex flex-wrap items-baseline justify-between gap-x-4">
                <h3 className={endedAt ? "text-muted" : "font-medium"}>{endedAt ? `Ended: ${title}` : title}</h3>
                <p className="text-muted text-xs">
                  Opened {ago(openedAt)}
                  {endedAt ? `, and ended ${ago(endedAt)}` : isPaused && ", and its monitor is paused"}
                </p>
              </div>
              <p className="text-muted">
                {detail} {ending}
              </p>
              {examples.length > 0 && (
                <details open={!endedAt}>
                  <summary className="py-1 text-muted text-xs">Examples</summary>
                  <ul className="max-w-3xl space-y-2">
                    {examples.map(({ conversation, turn, path, text }) => (
                      <li key={path} className="border-l-2 pl-3">
                        <Link prefetch={false} href={path} className="text-xs underline">
                          {conversation}, turn {turn}
                        </Link>
                        <p className="line-clamp-2">{text.replaceAll("**", "")}</p>
                      </li>
                    ))}
                  </ul>
                </details>
              )}
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
