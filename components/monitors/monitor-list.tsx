"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { LabelTag } from "@/components/labels/label-tag";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Section } from "@/components/ui/section";
import { ruleText } from "@/lib/monitor/words";
import type { MonitorSummary } from "@/lib/server/monitors/list";
import { DeliveryDialog } from "./delivery-dialog";
import { MonitorDialog } from "./monitor-dialog";

interface Props {
  datasetId: string;
  monitors: MonitorSummary[];
  labels: string[];
  /** What a new monitor starts with. */
  label?: string;
  canEdit: boolean;
}

export function MonitorList({ monitors, canEdit, ...form }: Props) {
  const [editing, setEditing] = useState<{ monitor?: MonitorSummary }>();
  const add = (
    <div data-commands="page">
      <Button onClick={() => setEditing({})}>
        <Plus /> New monitor
      </Button>
    </div>
  );
  const none = `Nothing watches this dataset yet. ${canEdit ? "Add" : "An editor can add"} a monitor to be told when a rate goes up, or turns stop coming.`;
  return (
    <Section id="monitors" title="Monitors" note={monitors.length === 0 && none} actions={canEdit && add}>
      {monitors.length > 0 && (
        <ul className="divide-y border-y">
          {monitors.map((monitor) => (
            <li key={monitor.id} className="flex flex-wrap items-center gap-x-4 gap-y-1 py-2">
              <Description monitor={monitor} />
              {canEdit && <Actions monitor={monitor} onChange={() => setEditing({ monitor })} />}
            </li>
          ))}
        </ul>
      )}
      {editing && <MonitorDialog {...form} monitor={editing.monitor} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function Description({ monitor }: { monitor: MonitorSummary }) {
  const { label, paused, isAlerting, whenSilent, webhookHost, includeText, problem } = monitor;
  const sentTo = `Alerts also go to ${webhookHost}, ${includeText ? "with" : "without"} transcript text.`;
  return (
    <div className="min-w-0 grow basis-80 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-1.5">
        <LabelTag label={label} />
        <span>
          {ruleText(monitor)}
          {whenSilent && ", or turns stop"}
        </span>
      </p>
      <p className="text-muted text-xs">
        {paused ? "Paused." : isAlerting ? <span className="font-medium text-danger">Alerting.</span> : "Watching."}{" "}
        {webhookHost ? sentTo : "Alerts show only in Turnwise."}
      </p>
      {problem && <p className="text-danger text-xs">{problem}</p>}
    </div>
  );
}

function Actions({ monitor, onChange }: { monitor: MonitorSummary; onChange: () => void }) {
  const [isLogOpen, setLogOpen] = useState(false);
  const params = { id: monitor.id };
  return (
    <div className="flex flex-wrap items-center gap-1 max-sm:-ml-2.5">
      {monitor.webhookHost && (
        <Button tone="quiet" onClick={() => setLogOpen(true)}>
          Webhook
        </Button>
      )}
      <Button tone="quiet" onClick={onChange}>
        Change
      </Button>
      <ActionButton
        tone="quiet"
        action={() => api("PATCH /api/v1/monitors/{id}", { params, body: { paused: !monitor.paused } })}
      >
        {monitor.paused ? "Resume" : "Pause"}
      </ActionButton>
      <ConfirmButton
        tone="quiet"
        question="Delete this monitor?"
        consequence="Its alerts and its delivery log go with it."
        action={() => api("DELETE /api/v1/monitors/{id}", { params })}
      >
        Delete
      </ConfirmButton>
      {isLogOpen && <DeliveryDialog monitor={monitor} onClose={() => setLogOpen(false)} />}
    </div>
  );
}
