import { plural } from "@/lib/display";
import { datasetPath } from "@/lib/paths";
import { hasRole, type Role } from "@/lib/roles";
import type { Home, HomeDataset } from "@/lib/server/analytics/home/get";

export interface Waiting {
  text: string;
  detail?: string;
  action: string;
  href: string;
  problem?: boolean;
}

/** What waits for this reader: open alerts, their own readings, and for an editor what only an editor can move on. */
export function waitingWork({ datasets, readings, alerts }: Home, reader: { role: Role }): Waiting[] {
  const toRead = readings.map(({ id, mine, datasetIds }) => {
    const names = datasets.filter((dataset) => datasetIds.includes(dataset.id)).map(({ name }) => name);
    return {
      text: `You have ${plural(mine, "conversation")} to read blind in ${names.join(" and ")}.`,
      detail: "Until you submit them, they are left out of every page, number and export that you see.",
      action: "Read",
      href: `/audits/${id}/read`,
    };
  });
  const alerting = alerts.map(({ id, title, detail, path }) => ({
    text: title,
    detail,
    action: "Open",
    href: `${path}#alert-${id}`,
    problem: true,
  }));
  if (!hasRole(reader, "editor")) return hasRole(reader, "reviewer") ? [...alerting, ...toRead] : alerting;
  return [...alerting, ...toRead, ...datasets.flatMap(stalledWork), ...datasets.flatMap(disputesIn)];
}

function disputesIn({ id, name, disputes }: HomeDataset): Waiting[] {
  if (disputes === 0) return [];
  const text = `${name} has ${plural(disputes, "dispute")} to settle.`;
  return [{ text, action: "Settle", href: `${datasetPath(id)}/disputes` }];
}

function stalledWork({ id, name, obstacle, failedImports, failed, stoppedRun }: HomeDataset): Waiting[] {
  const found: Waiting[] = [];
  const add = (text: string, href: string, detail?: string) =>
    found.push({ text, detail, action: "Open", href, problem: true });
  if (obstacle) add(`Work on ${name} is held up.`, datasetPath(id), obstacle);
  if (failedImports > 0) add(`${plural(failedImports, "file")} could not be imported into ${name}.`, datasetPath(id));
  if (failed > 0) add(`Classification failed for ${plural(failed, "conversation")} in ${name}.`, datasetPath(id));
  if (stoppedRun)
    add(`The judge's run on ${name} has stopped.`, datasetPath(id, { run: stoppedRun.id }), stoppedRun.why);
  return found;
}
