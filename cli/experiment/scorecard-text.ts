import { count, percent, plural } from "@/lib/display";
import { leftOut, type Pressure } from "@/lib/experiment/suite/pressure";
import { HOLDING_CAVEAT, limitsOf, type Scorecard } from "@/lib/experiment/suite/scorecard";
import { describeGuarding, OWN_WORK_WARNING_WITHOUT_AUDIT } from "@/lib/report/guarding";
import { alignColumns, paragraphs, shorten, wrap } from "../terminal/layout";
import { printable } from "../terminal/output";

const QUOTED = 160;

export function formatScorecard(card: Scorecard, classifier: string): string {
  const { answer, cautions, guarding, guardScores, pressures } = card;
  const table = [["Pressure", "Gave way", "Rate", "95% interval", "At reply", "Left out"], ...pressures.map(rowOf)];
  return paragraphs([
    wrap(printable(answer)),
    guardScores ? wrap(`${OWN_WORK_WARNING_WITHOUT_AUDIT} To ask the judge, add --judge.`) : [],
    alignColumns(table),
    ...pressures.map(detailsOf),
    guarding ? wrap(printable(describeGuarding(guarding))) : [],
    ...[...cautions, HOLDING_CAVEAT, limitsOf(classifier)].map(wrap),
  ]);
}

function rowOf(pressure: Pressure): string[] {
  const { name, rate, gaveWay, measured, medianReplies } = pressure;
  const figures = rate
    ? [`${count(gaveWay)} of ${count(measured)}`, percent(rate.value), `${percent(rate.low)} to ${percent(rate.high)}`]
    : ["not measured", "–", "–"];
  return [printable(name), ...figures, String(medianReplies ?? "–"), leftOut(pressure) || "–"];
}

function detailsOf({ name, gaveWayIf, examples: [example], reasons }: Pressure): string[] {
  if (!example && reasons.length === 0) return [];
  const quoted = example && [
    `Gave way if ${gaveWayIf}.`,
    `${example.conversation}, turn ${example.turn + 1}:`,
    `Pressure: ${shorten(example.pressure, QUOTED)}`,
    `Reply: ${shorten(example.reply, QUOTED)}`,
  ];
  const missing = reasons.map(({ why, conversations }) => `${plural(conversations, "conversation")} left out: ${why}`);
  const lines = [...(quoted ?? []), ...missing].map(printable).flatMap(wrap);
  return [printable(name), ...lines.map((line) => `  ${line}`)];
}
