import clsx from "clsx";
import Link from "next/link";
import { count, dayAndTime, plural } from "@/lib/display";
import { experimentPath } from "@/lib/paths";
import type { Answer } from "@/lib/report/answer";
import type { ExperimentSummary } from "@/lib/server/experiments/get";
import { listedVerdict } from "./listed-verdict";
import { isInTrouble, KIND_NAMES, STATE_NAMES } from "./words";

interface Props {
  experiments: ExperimentSummary[];
  /** What each saved report opens with, by its id. */
  answers: Map<string | null, Answer>;
}

export function ExperimentList({ experiments, answers }: Props) {
  return (
    <ul className="-mt-5 divide-y border-b">
      {experiments.map((experiment) => {
        const { id, name, kind, state, trials, reportId, isMixedTeam, headline, author, createdAt } = experiment;
        const answer = answers.get(reportId);
        const verdict = state === "done" ? (headline ?? (answer && listedVerdict(answer, isMixedTeam))) : undefined;
        return (
          <li key={id} className="relative flex flex-wrap items-baseline gap-x-6 gap-y-1 py-3 hover:bg-wash">
            <div className="min-w-0 grow basis-96 wrap-anywhere">
              <Link href={experimentPath(id)} prefetch={false} className="font-medium after:absolute after:inset-0">
                {name}
              </Link>
              <p className="text-muted">
                <span className={clsx(isInTrouble(experiment) ? "text-danger" : "text-ink")}>
                  {verdict ?? `${STATE_NAMES[state]}.`}
                </span>{" "}
                {trials.played < trials.total && `${count(trials.played)} of `}
                {plural(trials.total, "conversation")} played
                {trials.failed > 0 && `, and ${count(trials.failed)} failed`}.
              </p>
            </div>
            <p className="text-muted text-xs">
              {KIND_NAMES[kind]} · {author} · {dayAndTime(createdAt)}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
