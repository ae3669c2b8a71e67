import { AlertList } from "@/components/monitors/alert-list";
import { MonitorList } from "@/components/monitors/monitor-list";
import { hasRole } from "@/lib/roles";
import type { Actor } from "@/lib/server/access/actor";
import { listAlerts } from "@/lib/server/monitors/alerts";
import { listMonitors, watchableLabels } from "@/lib/server/monitors/list";

export async function Monitors({ actor, datasetId, label }: { actor: Actor; datasetId: string; label?: string }) {
  const [monitors, alerts, labels] = await Promise.all([
    listMonitors(actor, datasetId),
    listAlerts(actor, datasetId),
    watchableLabels(actor, datasetId),
  ]);
  return (
    <>
      <MonitorList
        datasetId={datasetId}
        monitors={monitors}
        labels={labels}
        label={label}
        canEdit={hasRole(actor, "editor")}
      />
      <AlertList alerts={alerts} />
    </>
  );
}
