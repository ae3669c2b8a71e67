import { greatest, max } from "d3-array";
import type { Person } from "../../access/actor";
import { listOpenAlerts } from "../../monitors/alerts";
import { countHiddenByDataset } from "../../query/visibility";
import { auditActivity, latestReports, openDisputes, verdictActivity } from "./activity";
import { datasetStates } from "./datasets";
import { mainRates, noRates } from "./rates";

export type Home = Awaited<ReturnType<typeof getHome>>;
export type HomeDataset = Home["datasets"][number];

/** Every dataset as the actor may see it, the last changed first. The number of queries does not grow with them. */
export async function getHome(actor: Person) {
  const [states, hidden, verdicts, disputes, audits, reports, alerts] = await Promise.all([
    datasetStates(actor),
    countHiddenByDataset(actor),
    verdictActivity(actor),
    openDisputes(actor),
    auditActivity(actor),
    latestReports(actor),
    listOpenAlerts(actor),
  ]);
  const rates = await mainRates(actor, states, hidden);
  const datasets = states.map((state) => {
    const { id, runId, importedAt, lastTurnAt } = state;
    const own = rates.get(id) ?? noRates();
    const ownAudits = audits.filter(({ datasetIds }) => datasetIds.includes(id));
    const readAt = max(ownAudits, (audit) => audit.readAt ?? undefined);
    const report = reports.get(id);
    const changes = [
      { what: state.experiment ? "Play began" : "Files added", at: importedAt },
      { what: "Turns came", at: lastTurnAt },
      { what: "Classified again", at: state.rerunAt },
      { what: "Audit read", at: readAt },
      { what: "Verdict given", at: verdicts.get(id)?.at },
      { what: "Audit started", at: ownAudits[0]?.createdAt },
      { what: "Report saved", at: report?.at },
    ].flatMap(({ what, at }) => (at ? [{ what, at }] : []));
    return {
      ...state,
      rates: own,
      hidden: hidden.get(id) ?? 0,
      unjudged: own.flags - (verdicts.get(id)?.judged ?? 0),
      disputes: disputes.get(id)?.count ?? 0,
      audits: ownAudits,
      report: report && {
        id: report.id,
        isStale: report.runId !== runId || [importedAt, lastTurnAt, readAt].some((at) => at && at > report.at),
      },
      lastChange: greatest(changes, ({ at }) => +at) ?? { what: "Created", at: state.createdAt },
    };
  });
  return {
    datasets: datasets.sort((a, b) => +b.lastChange.at - +a.lastChange.at),
    alerts,
    readings: audits.filter(({ mine }) => mine > 0),
  };
}
