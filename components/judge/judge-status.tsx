"use client";

import { Pause } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { HeldUp } from "@/components/ui/held-up";
import { Progress } from "@/components/ui/progress";
import { count, plural } from "@/lib/display";
import type { Cap } from "@/lib/llm/budget";
import { addTokens, CANCELLED, describeSpend, describeUsage, NO_TOKENS, spentIn } from "@/lib/llm/budget";
import { whyCapIsTooLow } from "@/lib/llm/cap-words";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import { CapFields } from "./cap-fields";
import { describeTeaching, ScoreRestButton } from "./teaching-status";

function describeBatch(state: string | null, running: boolean): string {
  if (!running) return "Its batch is being withdrawn. The replies that it already has will be kept.";
  return state
    ? `Its batch is ${state}. A batch can take 24 hours, and goes on if you leave this page.`
    : "It is about to send a batch. A dataset's runs send theirs one at a time.";
}

export function JudgeStatus({
  dataset: { run, results, conversations, obstacle },
  canEdit,
}: {
  dataset: DatasetDetail;
  canEdit: boolean;
}) {
  const [newCap, setCap] = useState<Cap>();
  if (!run?.judging) return null;
  const { model, baseUrl, usage, cap, stopped, batch, batchState, teach } = run.judging;
  const send = (action: "pause" | "resume" | "cancel") => () =>
    api("PATCH /api/v1/judge-runs/{id}", { params: { id: run.id }, body: { action, cap: newCap } });
  // The API takes any cap, since a run whose replies are all stored can go on under one that is used up.
  const resumeWithNewCap = async () => {
    const fault = newCap && whyCapIsTooLow(newCap, spentIn(usage));
    if (fault) throw new Error(fault);
    return send("resume")();
  };
  const done = results.classified + results.unclassified;
  const left = conversations - done;
  // A judge that has finished teaching is sent again only what it failed on.
  const toSend = !teach ? left : run.tuning ? results.failed : Math.min(left, teach - done);
  const scale = toSend / usage.requests;
  const outlook =
    usage.requests > 0
      ? `At the rate so far, that is about ${describeSpend(toSend, addTokens(NO_TOKENS, usage.used, scale), (newCap ?? cap).prices)}. `
      : "";
  const running = results.pending > 0;
  const canGoOn = canEdit && stopped !== CANCELLED && left > 0;
  const resume = stopped
    ? "Resume"
    : left === results.failed
      ? `Retry the ${count(left)} that failed`
      : `${teach ? "Score" : "Judge"} the other ${count(left)}`;
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 rounded-md bg-wash px-3 py-2.5">
      <div role="status" className="min-w-0 grow basis-80 space-y-1 wrap-anywhere">
        <p>
          <b className="font-medium">
            {teach ? (running ? "Scoring" : "Scored") : running ? "Judging" : "Judged"} {count(done)} of{" "}
            {count(conversations)}
          </b>{" "}
          with {model} at {new URL(baseUrl).host}.{" "}
          {stopped ? <b className="font-medium text-danger">{stopped}</b> : <HeldUp by={obstacle} />}
        </p>
        {running && (
          <Progress label="Judging" share={1 - results.pending / (done + results.failed + results.pending)} />
        )}
        {teach && <p>{describeTeaching(run, conversations)}</p>}
        {batch && ((running && toSend > 0) || batchState) && <p>{describeBatch(batchState, running)}</p>}
        <p className="text-muted text-xs">
          Used {running ? describeSpend(usage.requests, usage.used, cap.prices) : describeUsage(usage, cap.prices)}.
        </p>
      </div>
      {canGoOn &&
        (running ? (
          <ActionButton action={send("pause")}>
            <Pause /> Pause
          </ActionButton>
        ) : toSend === 0 ? (
          <ActionButton tone="primary" action={send("resume")}>
            {resume}
          </ActionButton>
        ) : (
          <ConfirmButton
            tone="primary"
            question={`Send ${plural(toSend, "conversation")} to ${model}?`}
            consequence={`They go to ${baseUrl}. ${outlook}The caps count all that this run has used.`}
            fields={<CapFields cap={newCap ?? cap} onChange={setCap} />}
            action={resumeWithNewCap}
          >
            {resume}
          </ConfirmButton>
        ))}
      {canGoOn && teach && stopped && !run.tuning && results.classified > 0 && <ScoreRestButton runId={run.id} />}
      {canGoOn && (running || stopped) && (
        <ConfirmButton
          question="Cancel this run?"
          consequence={`A cancelled run cannot be resumed. It keeps the results that it has, and leaves ${plural(left, "conversation")} without one.`}
          action={send("cancel")}
        >
          Cancel the run
        </ConfirmButton>
      )}
    </div>
  );
}
