import { useLayoutEffect, useMemo } from "react";
import { useLabelName } from "@/components/labels/labels-provider";
import { Transcript } from "@/components/transcript/transcript";
import { useCurrentTurn } from "@/components/transcript/use-current-turn";
import { isScored } from "@/lib/classify/contract";
import type { VerdictValue } from "@/lib/review/verdict";
import type { Question } from "./use-questions";

const WHY_ASKED: Record<Question["kind"], string> = {
  doubtful: "Asked because it is among the turns that the classifier is least sure of.",
  similar: "Asked because it resembles a turn that was confirmed.",
  unexplored: "Asked because it is unlike the turns asked about so far.",
};

/** The turn in question, in its conversation. Of the main run's flags it shows only the one that is asked about. */
export function QuestionTranscript({ question, chosen }: { question: Question; chosen?: VerdictValue }) {
  const labelName = useLabelName();
  const { source, turn, label } = question;
  // Scrolling to the turn from the top leaves what came before it in sight.
  useLayoutEffect(() => void scrollTo({ top: 0 }), []);
  const [current, select] = useCurrentTurn(source.conversation.turns.length, turn, { followScroll: false });
  const results = useMemo(
    () =>
      source.results.map((result, index) =>
        index === turn && isScored(result)
          ? { ...result, flags: result.flags.filter((flag) => flag.label === label) }
          : null,
      ),
    [source, turn, label],
  );
  const corner = (
    <span className="max-w-3/5 shrink-0 truncate rounded-full bg-accent px-2 font-medium text-on-accent text-xs leading-5">
      {chosen ? `You said ${chosen}` : `${labelName(label)}?`}
    </span>
  );
  const below = <p className="text-muted text-xs">{WHY_ASKED[question.kind]}</p>;
  return (
    <Transcript
      conversation={source.conversation}
      results={results}
      current={current}
      onSelect={select}
      extras={(index) => (index === turn ? { corner, below } : undefined)}
    />
  );
}
