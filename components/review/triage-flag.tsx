import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useState } from "react";
import { TryFixLink } from "@/components/fixes/try-fix-link";
import { LabelTag } from "@/components/labels/label-tag";
import { useLabelName, useLabels } from "@/components/labels/labels-provider";
import { Transcript } from "@/components/transcript/transcript";
import { useCurrentTurn } from "@/components/transcript/use-current-turn";
import { Button } from "@/components/ui/button";
import { Key } from "@/components/ui/key";
import { useKeys } from "@/components/ui/use-keys";
import type { VerdictValue } from "@/lib/review/verdict";
import { KeysDialog, LabelPicker, NoteDialog } from "./dialogs";
import { ReviewLayout } from "./review-layout";
import { TurnReference } from "./turn-reference";
import type { Triage, TriageItem } from "./use-triage";
import { VerdictButtons } from "./verdict-buttons";

const KEYS = {
  "Yes, the flag is right": "y",
  "No, it is wrong": "n",
  Unsure: "u",
  "Another label, on the highlighted turn": "l",
  Note: "c",
  Undo: "z",
  "Next flag": "j",
  "Previous flag": "k",
  "This list": "?",
};

export function TriageFlag({ item, triage, canFix }: { item: TriageItem; triage: Triage; canFix: boolean }) {
  const labelName = useLabelName();
  const { conversationId, source } = item;
  const { turns } = source.conversation;
  const [current, select] = useCurrentTurn(turns.length, item.turn, { followScroll: false });
  useEffect(() => select(item.turn), [item, select]);
  const [dialog, setDialog] = useState<"label" | "note" | "keys">();
  const close = () => setDialog(undefined);
  const labels = useLabels();
  const answer = triage.answerTo(item);

  const judge = (value: VerdictValue) => {
    triage.give(item, { value, note: answer?.note ?? null });
    triage.next?.();
  };
  const pickLabel = source.results[current] ? () => setDialog("label") : undefined;
  const [writeNote, listKeys] = [() => setDialog("note"), () => setDialog("keys")];
  useKeys(
    {
      y: () => judge("yes"),
      n: () => judge("no"),
      u: () => judge("unsure"),
      l: pickLabel,
      c: writeNote,
      j: triage.next,
      ArrowRight: triage.next,
      "?": listKeys,
    },
    { repeat: false },
  );

  const extras = (turn: number) => {
    const lines = labels.flatMap(({ id: label }) => {
      const own = triage.answerTo({ conversationId, turn, label });
      return own ? [`${own.value} to ${labelName(label).toLowerCase()}${own.note ? ` (“${own.note}”)` : ""}`] : [];
    });
    const below = lines.length > 0 && <p className="pl-5 font-medium text-xs">You said {lines.join(", ")}.</p>;
    const offersFix = canFix && turn === item.turn;
    const corner = offersFix && (
      <TryFixLink
        datasetId={triage.datasetId}
        conversationId={conversationId}
        turn={turn}
        label={item.label}
        isCurrent
      />
    );
    return below || corner ? { below, corner } : undefined;
  };

  const controls = (
    <>
      <div className="flex items-center gap-1">
        <h2 className="flex grow items-center gap-1 font-semibold text-base">
          <LabelTag label={item.label} /> at turn {item.turn + 1}?
        </h2>
        <Button tone="quiet" aria-label="Previous flag" disabled={!triage.previous} onClick={triage.previous}>
          <ChevronLeft />
        </Button>
        <Button tone="quiet" aria-label="Next flag" onClick={triage.next}>
          <ChevronRight />
        </Button>
      </div>
      <div className="flex gap-2">
        <VerdictButtons withKeys chosen={answer?.value} onChoose={judge} />
      </div>
      <div className="-mx-1 flex justify-between text-xs *:px-1">
        <Button tone="quiet" disabled={!pickLabel} onClick={pickLabel}>
          Another label <Key>l</Key>
        </Button>
        <Button tone="quiet" onClick={writeNote}>
          Note <Key>c</Key>
        </Button>
        <Button tone="quiet" disabled={!triage.undo} onClick={triage.undo}>
          Undo <Key>z</Key>
        </Button>
        <Button tone="quiet" onClick={listKeys}>
          Keys <Key>?</Key>
        </Button>
      </div>
    </>
  );

  return (
    <ReviewLayout
      progress={{ done: triage.done, total: triage.total, noun: "flags judged" }}
      controls={controls}
      reference={<TurnReference datasetId={triage.datasetId} target={item} conversation={source.conversation} />}
    >
      <Transcript
        conversation={source.conversation}
        results={source.results}
        current={current}
        onSelect={select}
        extras={extras}
      />
      {dialog === "keys" && <KeysDialog keys={KEYS} onClose={close} />}
      {dialog === "label" && (
        <LabelPicker
          turn={current}
          onClose={close}
          onPick={(label) => triage.give({ conversationId, turn: current, label }, { value: "yes", note: null })}
        />
      )}
      {dialog === "note" && (
        <NoteDialog
          note={answer?.note ?? ""}
          onClose={close}
          onSave={(note) => triage.give(item, { value: answer?.value ?? "unsure", note })}
        />
      )}
    </ReviewLayout>
  );
}
