import { group } from "d3-array";
import { Plus } from "lucide-react";
import { useMemo, useState } from "react";
import { TryFixLink } from "@/components/fixes/try-fix-link";
import { useLabels } from "@/components/labels/labels-provider";
import type { TurnExtras } from "@/components/transcript/turn-view";
import { Button } from "@/components/ui/button";
import { Key } from "@/components/ui/key";
import { useKeys } from "@/components/ui/use-keys";
import { isScored } from "@/lib/classify/contract";
import type { VerdictValue } from "@/lib/review/verdict";
import type { ConversationDetail } from "@/lib/server/conversations/get";
import { LabelPicker } from "./dialogs";
import { useRefreshOnSave } from "./outbox-provider";
import { LabelVerdicts } from "./turn-verdicts";
import { useOwnVerdicts } from "./use-own-verdicts";

/** Shows verdicts under a transcript's turns, and lets `reviewer`, if there is one, give them on any message. `fixIn` is the dataset, if the reader may try a fix. */
export function useTranscriptReview(
  { id, results, rulings }: ConversationDetail,
  current: number,
  reviewer?: string,
  fixIn?: string,
) {
  const [picking, setPicking] = useState(false);
  const labels = useLabels();
  const byTurn = useMemo(() => group(rulings, (ruling) => ruling.turn), [rulings]);
  const rulingOn = (turn: number, label: string) => byTurn.get(turn)?.find((ruling) => ruling.label === label);
  const own = useOwnVerdicts(
    ({ turn, label }) =>
      rulingOn(turn, label)?.verdicts.find((each) => each.reviewer === reviewer && !each.audit && !each.decides) ??
      null,
  );
  const answerTo = (turn: number, label: string) => own.answerTo({ conversationId: id, turn, label });
  const give = (turn: number, label: string, value: VerdictValue | null) =>
    own.give({ conversationId: id, turn, label }, value && { value, note: answerTo(turn, label)?.note ?? null });
  const canLabel = reviewer !== undefined && results[current] != null;
  useKeys({ l: canLabel ? () => setPicking(true) : undefined });
  useRefreshOnSave();

  const extras = (turn: number): TurnExtras | undefined => {
    const result = results[turn];
    const flagged = isScored(result) ? result.flags.map((flag) => flag.label) : [];
    // An audit says "no" to every unmarked turn, which is not worth a line.
    const isRaised = (label: string) =>
      answerTo(turn, label) || rulingOn(turn, label)?.verdicts.some(({ value }) => value !== "no");
    const raised = labels.map((label) => label.id).filter((label) => !flagged.includes(label) && isRaised(label));
    const offersLabel = canLabel && turn === current;
    if (flagged.length + raised.length === 0 && !offersLabel) return undefined;

    const verdicts = (label: string) => (
      <LabelVerdicts
        key={label}
        label={label}
        flagged={flagged.includes(label)}
        ruling={rulingOn(turn, label)}
        judging={
          reviewer ? { chosen: answerTo(turn, label)?.value, onChoose: (value) => give(turn, label, value) } : undefined
        }
        action={
          fixIn &&
          flagged.includes(label) && (
            <TryFixLink
              datasetId={fixIn}
              conversationId={id}
              turn={turn}
              label={label}
              isCurrent={turn === current && label === flagged[0]}
            />
          )
        }
      />
    );
    const corner = offersLabel && (
      <Button tone="quiet" className="h-6! text-xs" onClick={() => setPicking(true)}>
        <Plus /> Label <Key>l</Key>
      </Button>
    );
    return { underFlag: verdicts, below: raised.map(verdicts), corner };
  };

  const dialog = picking && (
    <LabelPicker turn={current} onPick={(label) => give(current, label, "yes")} onClose={() => setPicking(false)} />
  );
  return { extras, dialog };
}
