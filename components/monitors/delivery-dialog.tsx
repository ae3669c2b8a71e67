import { useState } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useLoaded } from "@/components/ui/use-loaded";
import type { MonitorSummary } from "@/lib/server/monitors/list";

const EVENTS = { "alert.opened": "An alert opened", "alert.ended": "An alert ended", "monitor.test": "A test" };
const STATES = { pending: "Waiting", delivered: "Delivered", failed: "Failed" };

const moment = (time: string | Date) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });

export function DeliveryDialog({ monitor, onClose }: { monitor: MonitorSummary; onClose: () => void }) {
  const params = { id: monitor.id };
  const [lastTest, setLastTest] = useState("");
  const { value, error } = useLoaded(lastTest, () => api("GET /api/v1/monitors/{id}/deliveries", { params }));
  const test = async () => setLastTest((await api("POST /api/v1/monitors/{id}/tests", { params })).id);
  return (
    <Dialog
      wide
      title={`Webhook at ${monitor.webhookHost}`}
      description="An alert that does not arrive is tried again for about a day. A test is tried once."
      onClose={onClose}
    >
      <div className="mb-3 flex flex-wrap items-center gap-2">
        <ActionButton action={test}>Send a test</ActionButton>
      </div>
      <div aria-live="polite">
        {error && <Notice problem>{error}</Notice>}
        {!value && !error && <p className="text-muted">Loading the deliveries…</p>}
        {value?.deliveries.length === 0 && <p className="text-muted">Nothing has been sent yet.</p>}
        <ul className="divide-y">
          {value?.deliveries.map(({ id, event, state, tries, nextTryAt }) => (
            <li key={id} className="py-2 wrap-anywhere">
              <p className="flex flex-wrap items-baseline gap-x-3">
                <span className="font-medium">{EVENTS[event]}</span>
                <span className={state === "failed" ? "grow text-danger" : "grow"}>{STATES[state]}</span>
                <code className="text-muted text-xs">{id}</code>
              </p>
              {tries.map(({ at, status, error }) => (
                <p key={at} className="text-muted text-xs">
                  {moment(at)}: {error ?? `It answered ${status}.`}
                </p>
              ))}
              {nextTryAt && <p className="text-muted text-xs">The next try is at {moment(nextTryAt)}.</p>}
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
