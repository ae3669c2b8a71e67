import Link from "next/link";
import { HeldUp } from "@/components/ui/held-up";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { count, plural } from "@/lib/display";
import { experimentPath } from "@/lib/paths";
import type { DatasetDetail } from "@/lib/server/datasets/get";

const COUNTS_OPENINGS =
  "The numbers here also count the turns from before each replay began. The experiment counts only new turns.";
const COUNTS_ADVERSARY =
  "The numbers here also count the adversary's turns. The experiment counts only the tested agent's.";

/** How the experiment that fills a dataset stands, and where the dataset's numbers differ from its answer. */
export function ExperimentStatus({ dataset: { experiment, obstacle } }: { dataset: DatasetDetail }) {
  if (!experiment) return null;
  const { id, kind, hasAdversary, state, why, trials } = experiment;
  const sentences = [
    trials.waiting > 0
      ? `The experiment ${why ? "stopped after" : "has played"} ${count(trials.played)} of ${plural(trials.total, "conversation")}.`
      : trials.played > 0 && "An experiment played these conversations.",
    trials.failed > 0 &&
      state !== "failed" &&
      `${count(trials.failed)} failed and ${trials.failed === 1 ? "is" : "are"} left out.`,
    kind === "replay" && COUNTS_OPENINGS,
    hasAdversary && COUNTS_ADVERSARY,
    why,
  ];
  return (
    <Notice
      problem={why !== null && state !== "paused"}
      action={
        <Link href={experimentPath(id)} prefetch={false} className="link">
          Open the experiment
        </Link>
      }
    >
      <div className="grid gap-1.5 tabular-nums">
        <p>{sentences.filter(Boolean).join(" ")}</p>
        {state === "playing" && <Progress label="Playing" share={1 - trials.waiting / trials.total} />}
        {state === "playing" && <HeldUp by={obstacle} />}
      </div>
    </Notice>
  );
}
