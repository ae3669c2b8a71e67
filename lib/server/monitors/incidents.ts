import type { Ending, Opening } from "@/lib/monitor/alert";
import type { DeliveryEvent } from "@/lib/monitor/delivery";
import type { Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { newId } from "../ids";
import type { Monitor } from "./find";

export async function openAlerts(tx: Transaction, monitorId: string) {
  const rows = await tx.alert.findMany({ where: { monitorId, endedAt: null } });
  return rows.map(({ id, opening }) => ({ id, opening: readJson("Alert.opening", opening) }));
}

/** The caller holds the monitor's row. An alert and its delivery are stored together, so a crash loses neither. */
export async function openAlert(tx: Transaction, monitor: Monitor, opening: Opening, now: number): Promise<void> {
  const id = newId();
  await tx.alert.create({ data: { id, monitorId: monitor.id, opening, openedAt: new Date(now) } });
  await queueDelivery(tx, monitor, id, "alert.opened");
}

export async function endAlert(tx: Transaction, monitor: Monitor, id: string, ending: Ending, now: number) {
  await tx.alert.update({ where: { id }, data: { ending, endedAt: new Date(now) } });
  await queueDelivery(tx, monitor, id, "alert.ended");
}

export const newDeliveryId = () => `msg_${newId()}`;

async function queueDelivery(tx: Transaction, monitor: Monitor, alertId: string, event: DeliveryEvent): Promise<void> {
  if (monitor.webhookUrl)
    await tx.delivery.create({ data: { id: newDeliveryId(), monitorId: monitor.id, alertId, event } });
}
