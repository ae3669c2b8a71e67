"use client";

import clsx from "clsx";
import { Pause, Play } from "lucide-react";
import { useState } from "react";
import { CapFields } from "@/components/judge/cap-fields";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { HeldUp } from "@/components/ui/held-up";
import { Progress } from "@/components/ui/progress";
import { count, plural } from "@/lib/display";
import { addTokens, type Cap, describeSpend, NO_TOKENS } from "@/lib/llm/budget";
import type { ExperimentDetail } from "@/lib/server/experiments/get";
import { describeSpent } from "./spent";
import { isInTrouble, STATE_NAMES } from "./words";

/** The head of every kind of experiment: how far it is, what it has spent, and how to stop it or go on. */
export function ExperimentStatus({ experiment, canEdit }: { experiment: ExperimentDetail; canEdit: boolean }) {
  const { id, state, why, trials, scored, obstacle, cap, usage } = experiment;
  const [newCap, setCap] = useState(cap);
  const send = (action: "pause" | "resume", cap?: Cap) => () =>
    api("PATCH /api/v1/experiments/{id}", { params: { id }, body: { action, cap } });
  if (state === "done")
    return (
      <p role="status" className="-mt-4 text-muted text-xs">
        Finished, with {count(trials.played)} of {plural(trials.total, "conversation")} played.{" "}
        {describeSpent(experiment)}
      </p>
    );

  const inAll = trials.total / trials.played;
  const outlook =
    trials.played > 0
      ? `At the rate so far, the whole experiment takes about ${describeSpend(Math.round(inAll * usage.requests), addTokens(NO_TOKENS, usage.used, inAll), newCap.prices)}. That runs high early on, since it counts what unfinished conversations have used. `
      : "";
  const changeCap =
    state === "capped" ? "Raise the cap" : state === "playing" ? "Change the cap" : "Resume with a new cap";
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-md bg-wash px-3 py-2.5">
      <div className="min-w-0 grow basis-80 space-y-1.5 wrap-anywhere">
        <p role="status">
          <b className={clsx("font-medium", isInTrouble(experiment) && "text-danger")}>{STATE_NAMES[state]}.</b>{" "}
          {count(trials.played)} of {plural(trials.total, "conversation")} played, and {count(scored)} scored. {why}{" "}
          <HeldUp by={obstacle} />
        </p>
        {state !== "failed" && (
          <Progress
            label="Played and scored"
            share={(trials.played + scored + 2 * trials.failed) / (2 * trials.total)}
          />
        )}
        <p className="text-muted text-xs">{describeSpent(experiment)}</p>
      </div>
      {canEdit && trials.waiting > 0 && (
        <div data-commands="page" className="flex flex-wrap items-center gap-2">
          {state === "playing" && (
            <ActionButton action={send("pause")}>
              <Pause /> Pause
            </ActionButton>
          )}
          {(state === "paused" || state === "broken") && (
            <ActionButton tone="primary" action={send("resume")}>
              <Play /> Resume
            </ActionButton>
          )}
          <ConfirmButton
            tone={state === "capped" ? "primary" : "plain"}
            question={`${plural(trials.waiting, "conversation")} left to play`}
            consequence={`${outlook}The caps count all that it has used. Leave them empty for no cap.`}
            fields={<CapFields cap={newCap} onChange={setCap} />}
            action={send("resume", newCap)}
          >
            {changeCap}
          </ConfirmButton>
        </div>
      )}
    </div>
  );
}
