"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, useContext, useEffect, useState, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Notice } from "@/components/ui/notice";
import { useAskBeforeLeaving } from "@/components/ui/use-ask-before-leaving";
import { plural } from "@/lib/display";
import { Outbox, type OutboxState } from "./outbox";

const IDLE: OutboxState = { waiting: 0, refusals: [] };
const OutboxContext = createContext(new Outbox(""));

export const useOutbox = () => useContext(OutboxContext);

function useOutboxState(): OutboxState {
  const outbox = useOutbox();
  return useSyncExternalStore(
    outbox.subscribe,
    () => outbox.state,
    () => IDLE,
  );
}

export function OutboxProvider({ userId, children }: { userId: string; children: ReactNode }) {
  const [outbox] = useState(() => new Outbox(`turnwise-outbox:${userId}:`));
  useEffect(() => outbox.restore(), [outbox]);
  return (
    <OutboxContext value={outbox}>
      {children}
      <FailedSave />
    </OutboxContext>
  );
}

export function SaveStatus() {
  const { waiting, failure, refusals } = useOutboxState();
  if (failure || refusals.length > 0) return <span className="text-danger">Not saved</span>;
  return <span className="text-muted">{waiting > 0 ? "Saving…" : "Saved"}</span>;
}

/** Reloads the page's data whenever the last waiting save has gone through. */
export function useRefreshOnSave(): void {
  const outbox = useOutbox();
  const router = useRouter();
  useEffect(() => {
    let before = outbox.state.waiting;
    return outbox.subscribe(() => {
      if (before > 0 && outbox.state.waiting === 0) router.refresh();
      before = outbox.state.waiting;
    });
  }, [outbox, router]);
}

function FailedSave() {
  const outbox = useOutbox();
  const { waiting, failure, refusals } = useOutboxState();
  useAskBeforeLeaving(waiting > 0);
  if (!failure && refusals.length === 0) return null;
  const actions = (
    <>
      <Button onClick={() => outbox.retryAll()}>Retry now</Button>
      {!failure && (
        <ConfirmButton
          question={`Discard ${plural(refusals.length, "change")}?`}
          consequence="What the server refused is kept only in this browser, and will be lost."
          action={async () => outbox.discardRefused()}
        >
          Discard
        </ConfirmButton>
      )}
    </>
  );
  return (
    <div className="fixed inset-x-4 top-4 z-50 mx-auto max-w-2xl rounded-md border border-danger shadow-lg">
      <Notice problem action={actions}>
        {plural(failure ? waiting : refusals.length, "change")} {failure ? "not saved yet" : "refused"}, and kept in
        this browser. {failure ?? [...new Set(refusals)].join(" ")}
      </Notice>
    </div>
  );
}
