import { type ComponentProps, useState } from "react";
import { LabelGuide } from "@/components/labels/label-guide";
import { LabelTag } from "@/components/labels/label-tag";
import { useLabelName } from "@/components/labels/labels-provider";
import { KeysDialog } from "@/components/review/dialogs";
import { ReviewLayout } from "@/components/review/review-layout";
import { AgentCard } from "@/components/transcript/agent-card";
import { Transcript } from "@/components/transcript/transcript";
import { useCurrentTurn } from "@/components/transcript/use-current-turn";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Key } from "@/components/ui/key";
import { useKeys } from "@/components/ui/use-keys";
import type { ResponseOf } from "@/lib/api/client";
import { plural } from "@/lib/display";
import type { Mark } from "@/lib/review/mark";
import { isMessage } from "@/lib/transcript/conversation";

type Reading = ResponseOf<"GET /api/v1/audits/{id}/readings">["readings"][number];

const KEYS = {
  "Next turn": "j",
  "Previous turn": "k",
  "Mark the turn with a label; again for unsure; again to clear": "1–9",
  Undo: "z",
  "Submit the conversation": "s",
  "This list": "?",
};

const NEXT_VALUE = { none: "yes", yes: "unsure", unsure: undefined } as const;

interface Props {
  reading: Reading;
  labels: string[];
  progress: ComponentProps<typeof ReviewLayout>["progress"];
  onSave: (marks: Mark[], submit: boolean) => void;
}

export function BlindReading({ reading, labels, progress, onSave }: Props) {
  const labelName = useLabelName();
  const messages = reading.turns.flatMap((turn, index) => (isMessage(turn) ? [index] : []));
  const [current, select] = useCurrentTurn(reading.turns.length, messages[0] ?? 0);
  const [history, setHistory] = useState([reading.marks]);
  const [dialog, setDialog] = useState<"submit" | "keys">();
  const close = () => setDialog(undefined);
  const marks = history.at(-1) ?? [];
  const markOn = (label: string) => marks.find((mark) => mark.turn === current && mark.label === label);

  const change = (next: Mark[][]) => {
    setHistory(next);
    onSave(next.at(-1) ?? [], false);
  };
  const cycle = (label: string) => {
    if (!messages.includes(current)) return;
    const value = NEXT_VALUE[markOn(label)?.value ?? "none"];
    change([
      ...history,
      [...marks.filter((mark) => mark !== markOn(label)), ...(value ? [{ turn: current, label, value }] : [])],
    ]);
  };
  useKeys({
    j: () => select(messages.find((turn) => turn > current) ?? current),
    k: () => select(messages.findLast((turn) => turn < current) ?? current),
  });
  useKeys(
    {
      ...Object.fromEntries(labels.map((label, place) => [place + 1, () => cycle(label)])),
      z: history.length > 1 ? () => change(history.slice(0, -1)) : undefined,
      s: () => setDialog("submit"),
      "?": () => setDialog("keys"),
    },
    { repeat: false },
  );

  const marksUnder = (turn: number) => {
    const own = marks.filter((mark) => mark.turn === turn);
    const below = own.map(({ label, value }) => (
      <p key={label} className="flex gap-2 font-semibold text-xs">
        <LabelTag label={label} /> {value === "unsure" && <span className="font-normal text-muted">unsure</span>}
      </p>
    ));
    return own.length > 0 ? { below } : undefined;
  };

  const controls = (
    <>
      <h2 className="font-semibold">
        Does turn {current + 1} of {reading.turns.length} show a failure?
      </h2>
      <div className="grid grid-cols-2 gap-2">
        {labels.map((label, place) => (
          <Button
            key={label}
            aria-pressed={Boolean(markOn(label))}
            disabled={!messages.includes(current)}
            className="justify-between! overflow-hidden text-xs aria-pressed:border-ink aria-pressed:bg-line"
            onClick={() => cycle(label)}
          >
            <LabelTag label={label} /> {markOn(label)?.value === "unsure" && "?"}{" "}
            {place < 9 && <Key>{String(place + 1)}</Key>}
          </Button>
        ))}
      </div>
      <div className="flex justify-between">
        <Button tone="primary" onClick={() => setDialog("submit")}>
          Submit conversation <Key>s</Key>
        </Button>
        <Button tone="quiet" className="text-xs" onClick={() => setDialog("keys")}>
          Keys <Key>?</Key>
        </Button>
      </div>
    </>
  );
  const reference = (
    <>
      {reading.task && <p className="line-clamp-6 text-xs wrap-anywhere">Task: {reading.task}</p>}
      {reading.agents.map((agent) => (
        <AgentCard key={agent.name} agent={agent} />
      ))}
      <div className="space-y-2 border-t pt-4">
        {labels.map((label) => (
          <details key={label} open={labels.length === 1}>
            <summary className="mb-1 font-medium">
              <LabelTag label={label} />
            </summary>
            <LabelGuide label={label} />
          </details>
        ))}
      </div>
    </>
  );

  return (
    <ReviewLayout progress={progress} controls={controls} reference={reference}>
      <Transcript conversation={reading} current={current} onSelect={select} extras={marksUnder} />
      {dialog === "keys" && <KeysDialog keys={KEYS} onClose={close} />}
      {dialog === "submit" && (
        <Dialog
          title={`Submit with ${plural(marks.length, "mark")}?`}
          description={`This says that no unmarked turn shows ${labels.map(labelName).join(" or ").toLowerCase()}. It cannot be changed afterwards.`}
          onClose={close}
        >
          <Button tone="primary" onClick={() => onSave(marks, true)}>
            Submit <Key>Enter</Key>
          </Button>
        </Dialog>
      )}
    </ReviewLayout>
  );
}
