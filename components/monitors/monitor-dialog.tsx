import { useState } from "react";
import { useLabels } from "@/components/labels/labels-provider";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Check, Labelled } from "@/components/ui/check";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { limitText } from "@/lib/monitor/words";
import type { MonitorSummary } from "@/lib/server/monitors/list";

interface Props {
  datasetId: string;
  /** Those that the dataset's classifier scores. */
  labels: string[];
  label?: string;
  /** The one to change. */
  monitor?: MonitorSummary;
  onClose: () => void;
}

export function MonitorDialog({ datasetId, labels, label, monitor, onClose }: Props) {
  const [rule, setRule] = useState(monitor?.rule ?? "rise");
  const [secret, setSecret] = useState<string>();
  const offered = useLabels().filter(({ id }) => labels.includes(id) || id === monitor?.label);
  const save = async (values: Record<string, string>) => {
    const body = {
      label: values.label ?? "",
      rule,
      above: rule === "above" ? Number(`${Number(values.above)}e-2`) : undefined,
      hours: Number(values.hours),
      webhookUrl: values.webhookUrl || (values.removeWebhook ? null : undefined),
      includeText: Boolean(values.includeText),
      whenSilent: Boolean(values.whenSilent),
    };
    const saved = monitor
      ? await api("PATCH /api/v1/monitors/{id}", { params: { id: monitor.id }, body })
      : await api("POST /api/v1/datasets/{id}/monitors", { params: { id: datasetId }, body });
    if (body.webhookUrl) setSecret(saved.secret);
    else onClose();
  };

  if (secret) {
    return (
      <Dialog
        title="The webhook's secret"
        description="Your receiver can check each request's signature with it. It is shown only now. Slack does not need it."
        onClose={onClose}
      >
        <CopyField label="Secret" value={secret} />
        <Button tone="primary" className="mt-4" autoFocus onClick={onClose}>
          Done
        </Button>
      </Dialog>
    );
  }
  return (
    <Dialog
      title={monitor ? "Change this monitor" : "New monitor"}
      description="It alerts once when chance can no longer explain the rate, and once when that is over."
      onClose={onClose}
    >
      <Form submit={monitor ? "Save" : "Start watching"} onSubmit={save}>
        <div className="flex flex-wrap gap-4">
          <Labelled label="Label">
            <Select name="label" aria-label="Label" defaultValue={monitor?.label ?? label}>
              {offered.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </Labelled>
          <Labelled label="Alert when its rate is">
            <Select
              aria-label="Alert when its rate is"
              value={rule}
              onChange={({ target }) => setRule(target.value === "above" ? "above" : "rise")}
            >
              <option value="rise">Up on its recent past</option>
              <option value="above">Above a limit</option>
            </Select>
          </Labelled>
        </div>
        <div className="grid grid-cols-2 items-start gap-4">
          {rule === "above" && (
            <Field
              label="Limit (%)"
              name="above"
              type="number"
              min={0}
              max={100}
              step="any"
              defaultValue={Number.parseFloat(limitText(monitor?.above ?? 0.1))}
            />
          )}
          <Field
            label="Over the last (hours)"
            name="hours"
            type="number"
            min={0.01}
            max={8760}
            step="any"
            defaultValue={monitor?.hours ?? 24}
            hint="Enough for a few hundred conversations."
          />
        </div>
        <Field
          label="Webhook (optional)"
          name="webhookUrl"
          type="url"
          required={false}
          autoComplete="off"
          hint={
            monitor?.webhookHost
              ? `Leave this empty to keep sending to ${monitor.webhookHost}.`
              : "Your own address, or a Slack incoming webhook. Alerts always show here too."
          }
        />
        <div className="space-y-1">
          {monitor?.webhookHost && <Check name="removeWebhook">Remove the webhook</Check>}
          <Check name="includeText" defaultChecked={monitor?.includeText}>
            Send transcript text to the webhook
          </Check>
          <Check name="whenSilent" defaultChecked={monitor?.whenSilent ?? true}>
            Also alert when live turns stop
          </Check>
        </div>
      </Form>
    </Dialog>
  );
}
