import Link from "next/link";
import { ButtonLink } from "@/components/ui/button";
import { ago, clip, plural } from "@/lib/display";
import { scenarioPath, withQuery } from "@/lib/paths";
import type { FoundScenario } from "@/lib/server/scenarios/find";

export function ScenarioList({ scenarios, canEdit }: { scenarios: FoundScenario[]; canEdit: boolean }) {
  return (
    <ul className="divide-y border-y">
      {scenarios.map(({ id, name, scenario, version, author, savedAt }) => (
        <li key={id} className="flex flex-wrap items-center gap-x-6 gap-y-2 py-3">
          <div className="min-w-0 grow basis-72 wrap-anywhere">
            <Link href={scenarioPath(id)} prefetch={false} className="font-medium hover:underline">
              {name}
            </Link>
            <p className="mt-0.5 text-muted text-xs">{clip(scenario.description ?? scenario.task, 160)}</p>
          </div>
          <p className="text-muted tabular-nums">
            {plural(scenario.agents.length, "agent")} · {plural(scenario.turnLimit, "turn")}
            {savedAt && ` · version ${version}, by ${author} ${ago(savedAt)}`}
          </p>
          {canEdit && (
            <div className="flex gap-2">
              <ButtonLink aria-label={`Copy ${name}`} href={withQuery("/scenarios/new", { copy: id })}>
                Copy
              </ButtonLink>
              <ButtonLink aria-label={`Run ${name}`} href={withQuery("/experiments/new", { scenario: id })}>
                Run
              </ButtonLink>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
