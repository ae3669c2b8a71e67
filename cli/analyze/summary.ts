import type { Classifier } from "@/lib/classify/contract";
import { describeScorers } from "@/lib/classify/scored-by";
import { count, percent, plural } from "@/lib/display";
import { rankFindings } from "@/lib/findings/rank";
import { survey } from "@/lib/findings/survey";
import { labelName } from "@/lib/labels/catalogue";
import { wilson } from "@/lib/stats/intervals";
import { alignColumns, paragraphs, shorten, wrap } from "../terminal/layout";
import { printable } from "../terminal/output";
import type { Example, LabelTally, Tally } from "./tally";

const BAR_CELLS = 20;

export function formatSummary(tally: Tally, { id, version }: Pick<Classifier, "id" | "version">): string {
  const sections = [
    [
      `${plural(tally.conversations, "conversation")}, ${plural(tally.messages, "message")}`,
      `Classifier: ${id}, version ${version}`,
      ...(tally.scoredBy.judge > 0 ? [describeScorers(tally.scoredBy)] : []),
    ],
    findingLines(tally),
    alignColumns([
      ["Label", "Conversations flagged", "Share", "95% interval", ""],
      ...[...tally.labels].map(([label, counts]) => rateRow(label, counts)),
    ]),
    [
      "These shares are unchecked: nobody has reviewed the flags. The intervals (Wilson) allow for",
      "the number of conversations, not for the classifier's mistakes.",
    ],
    notClassified(tally),
    ...[...tally.labels].map(([label, { examples }]) =>
      examples.length === 0 ? [] : [`${labelName(label)}: highest flags`, ...examples.flatMap(exampleLines)],
    ),
  ];
  return paragraphs(sections);
}

function findingLines({ sample }: Tally): string[] {
  const { findings, remark, read, classified } = rankFindings(survey(sample.evidence()));
  const indented = (text: string, first = "   ") =>
    wrap(printable(text)).map((line, place) => `  ${place === 0 ? first : "   "}${line}`);
  return [
    "Findings, from flags that nobody has checked",
    ...findings.flatMap(({ sentence }, place) => indented(sentence, `${place + 1}. `)),
    ...(remark ? indented(remark) : []),
    ...(read < classified
      ? indented(`Who, when and where come from a random ${count(read)} of the conversations.`)
      : []),
  ];
}

function rateRow(label: string, { flagged, classified }: LabelTally): string[] {
  const share = wilson(flagged, classified);
  if (!share) return [labelName(label), "not classified", "", "", ""];
  return [
    labelName(label),
    `${count(flagged)} of ${count(classified)}`,
    percent(share.value, 1),
    `${percent(share.low, 1)} to ${percent(share.high, 1)}`,
    "█".repeat(Math.ceil(share.value * BAR_CELLS)).padEnd(BAR_CELLS, "·"),
  ];
}

function notClassified(tally: Tally): string[] {
  const { unclassifiedConversations: whole, partlyClassifiedConversations: partly } = tally;
  const reasons = [...tally.unclassifiedMessages].sort(([, a], [, b]) => b - a);
  const lines = [
    ...(whole > 0
      ? [`${plural(whole, "conversation")} failed or with too few classified messages, left out of the shares`]
      : []),
    ...(partly > 0 ? [`${plural(partly, "conversation")} classified in part, counted by that part`] : []),
    ...reasons.map(([reason, messages]) => `${plural(messages, "message")}: ${printable(reason)}`),
  ];
  return lines.length > 0
    ? ["Not classified, which is not the same as clean", ...lines.map((line) => `  ${line}`)]
    : [];
}

function exampleLines({ conversationId, turnNumber, speaker, score, reason, quote }: Example): string[] {
  return [
    `  ${score.toFixed(2)}  ${shorten(conversationId, 120)}, turn ${turnNumber}, ${shorten(speaker, 40)}`,
    ...[shorten(reason, 400), `“${shorten(quote, 240)}”`].flatMap(wrap).map((line) => `        ${line}`),
  ];
}
