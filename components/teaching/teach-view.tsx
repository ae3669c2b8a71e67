"use client";

import { useState } from "react";
import type { Coverage } from "@/components/coverage/coverage";
import { KeysDialog } from "@/components/review/dialogs";
import { TurnReference } from "@/components/review/turn-reference";
import { SidePanelLayout } from "@/components/transcript/side-panel-layout";
import type { Side } from "@/components/tuned/changed-turns";
import { useKeys } from "@/components/ui/use-keys";
import { ApplyDialog } from "./apply-dialog";
import { ChangesDialog } from "./changes-dialog";
import { LabelSelect } from "./label-select";
import { NoQuestion } from "./no-question";
import { QuestionControls } from "./question-controls";
import { QuestionTranscript } from "./question-transcript";
import { StandingNotes } from "./standing-notes";
import type { Subject } from "./use-questions";
import { useTeaching } from "./use-teaching";

const KEYS = {
  "Yes, this turn has the label": "y",
  "No, it does not": "n",
  Unsure: "u",
  Undo: "z",
  "Skip this question": "j",
  "Previous question": "k",
  "See what has changed": "v",
  "Apply, if you are an editor": "a",
  "This list": "?",
};

interface Props {
  coverage: Coverage;
  subject: Subject;
  canApply: boolean;
  /** What the tuned classifier is called, unless the editor says otherwise. */
  name: string;
}

export function TeachView({ subject, coverage, canApply, name }: Props) {
  const teaching = useTeaching(subject);
  const { question, standing, next, previous, undo } = teaching;
  const [dialog, setDialog] = useState<Side | "apply" | "keys">();
  const close = () => setDialog(undefined);
  const hasLearned = standing !== undefined && standing.taught.yes + standing.taught.no > 0;
  const apply = canApply && hasLearned ? () => setDialog("apply") : undefined;
  const listKeys = () => setDialog("keys");
  useKeys(
    {
      y: () => teaching.answer("yes"),
      n: () => teaching.answer("no"),
      u: () => teaching.answer("unsure"),
      z: undo,
      j: next,
      ArrowRight: next,
      k: previous,
      ArrowLeft: previous,
      v: standing && (() => setDialog(standing.changes.gone > 0 ? "gone" : "new")),
      a: apply,
      "?": listKeys,
    },
    { repeat: false },
  );

  if (!standing)
    return (
      <>
        <LabelSelect label={subject.label} />
        <NoQuestion teaching={teaching} datasetId={subject.datasetId} coverage={coverage} />
      </>
    );
  const controls = (
    <QuestionControls
      teaching={teaching}
      standing={standing}
      canApply={canApply}
      onApply={apply}
      onShow={setDialog}
      onListKeys={listKeys}
    />
  );
  const details = (
    <>
      <StandingNotes standing={standing} canApply={canApply} />
      {question && (
        <TurnReference datasetId={question.datasetId} target={question} conversation={question.source.conversation} />
      )}
    </>
  );
  return (
    <>
      <SidePanelLayout name="Teach" controls={controls} details={details}>
        {question ? (
          <QuestionTranscript key={question.turnId} question={question} chosen={teaching.chosen} />
        ) : (
          <NoQuestion teaching={teaching} datasetId={subject.datasetId} coverage={coverage} />
        )}
      </SidePanelLayout>
      {dialog === "keys" && <KeysDialog keys={KEYS} onClose={close} />}
      {dialog === "apply" && <ApplyDialog subject={subject} name={name} onClose={close} />}
      {(dialog === "gone" || dialog === "new") && <ChangesDialog subject={subject} first={dialog} onClose={close} />}
    </>
  );
}
