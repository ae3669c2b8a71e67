import { labelNamer } from "@/lib/labels/catalogue";
import { rateOf, type Tally } from "@/lib/monitor/alert";
import type { DeliveryEvent } from "@/lib/monitor/delivery";
import { isSlack, slackBody } from "@/lib/monitor/slack";
import { alertTitle, endedTitle, endingText, openingText } from "@/lib/monitor/words";
import { wilson } from "@/lib/stats/intervals";
import { systemActor } from "../access/actor";
import { db } from "../db/client";
import type { Alert } from "../db/generated/client";
import { readJson } from "../db/stored";
import { listLabels } from "../labels/list";
import { alertPath, quoteExamples } from "./examples";
import type { Monitor } from "./find";

function numbers(tally: Tally | undefined) {
  const interval = tally && wilson(tally.flagged, tally.conversations);
  return interval && { ...tally, rate: rateOf(tally), low: interval.low, high: interval.high };
}

/** A request's body. It is written anew for each try, so that it quotes nothing since deleted or drawn for an audit. */
export async function writeMessage(monitor: Monitor, url: string, event: DeliveryEvent, alert: Alert | null) {
  const { workspaceId, ...dataset } = await db().dataset.findUniqueOrThrow({
    where: { id: monitor.datasetId },
    select: { id: true, name: true, workspaceId: true },
  });
  const labelName = labelNamer(await listLabels(systemActor(workspaceId)));
  const told = alert
    ? await tell(monitor, event, alert, labelName, dataset.name)
    : {
        title: `This is a test of the monitor on ${labelName(monitor.label)} in ${dataset.name}.`,
        detail: "Its alerts will come here.",
        url: linkTo(monitor, alertPath(dataset.id)),
        examples: [],
      };
  if (isSlack(new URL(url))) return JSON.stringify(slackBody(told));
  const timestamp = (event === "alert.ended" ? alert?.endedAt : alert?.openedAt) ?? new Date();
  return JSON.stringify({ type: event, timestamp, data: { monitorId: monitor.id, dataset, ...told } });
}

function linkTo({ origin }: Monitor, path: string): string {
  return (process.env.TURNWISE_URL ? new URL(process.env.TURNWISE_URL).origin : origin) + path;
}

async function tell(
  monitor: Monitor,
  event: DeliveryEvent,
  alert: Alert,
  labelName: (id: string) => string,
  dataset: string,
) {
  const opening = readJson("Alert.opening", alert.opening);
  const ending = event === "alert.ended" ? readJson("Alert.ending", alert.ending) : null;
  const rate = opening.kind === "silence" ? undefined : opening;
  const common = {
    alertId: alert.id,
    kind: opening.kind,
    label: rate?.label,
    above: opening.kind === "above" ? opening.above : undefined,
    url: linkTo(monitor, alertPath(monitor.datasetId, opening)),
  };
  if (ending) {
    const words = { title: endedTitle(opening, labelName, dataset), detail: endingText(opening, ending) };
    return { ...common, ...words, reason: ending.reason, ...numbers(ending.counted), examples: [] };
  }
  const examples = await quoteExamples(null, monitor.datasetId, opening);
  return {
    ...common,
    title: alertTitle(opening, labelName, dataset),
    detail: openingText(opening, alert.openedAt),
    from: new Date(opening.from),
    ...numbers(rate?.counted),
    before: opening.kind === "rise" ? numbers(opening.before) : undefined,
    examples: examples.map(({ path, text, ...example }) => ({
      ...example,
      url: linkTo(monitor, path),
      text: monitor.includeText ? text : undefined,
    })),
  };
}
