import { CircleAlert, CircleDot } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { count } from "@/lib/display";
import type { Waiting } from "./waiting";

/** More would push the datasets off the screen. */
const MOST_SHOWN = 4;

export function WaitingList({ work }: { work: Waiting[] }) {
  if (work.length === 0) return null;
  const rest = work.slice(MOST_SHOWN);
  return (
    <section aria-labelledby="waiting" className="mb-8 rounded-md bg-wash px-4 pt-3 pb-1">
      <h2 id="waiting" className="font-semibold">
        Waiting for you
      </h2>
      <Rows work={work.slice(0, MOST_SHOWN)} />
      {rest.length > 0 && (
        <details className="border-t">
          <summary className="py-2 text-muted">{count(rest.length)} more</summary>
          <Rows work={rest} />
        </details>
      )}
    </section>
  );
}

function Rows({ work }: { work: Waiting[] }) {
  return (
    <ul className="divide-y">
      {work.map(({ text, detail, action, href, problem }) => (
        <li key={href + text} className="flex items-center gap-2.5 py-2">
          {problem ? (
            <CircleAlert className="size-4 shrink-0 text-danger" />
          ) : (
            <CircleDot className="size-4 shrink-0 text-muted" />
          )}
          <p className="min-w-0 grow wrap-anywhere">
            {text} <span className="text-muted">{detail}</span>
          </p>
          <ButtonLink href={href} title={text}>
            {action}
          </ButtonLink>
        </li>
      ))}
    </ul>
  );
}
