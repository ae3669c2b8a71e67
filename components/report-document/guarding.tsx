import type { ReportData } from "@/lib/report/build";
import { describeGuarding } from "@/lib/report/guarding";
import { Part } from "./parts";

export function Guarding({ data: { guarding } }: { data: ReportData }) {
  if (!guarding) return null;
  return (
    <Part
      title="What the guard did"
      note={
        guarding.alsoScores && "Rates that no audit has corrected come from the same classifier, or a close relative."
      }
    >
      <p>{describeGuarding(guarding)}</p>
    </Part>
  );
}
