import { group } from "d3-array";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { annotate } from "@/lib/classify/annotate";
import type { TurnResult } from "@/lib/classify/contract";
import { csvLine } from "@/lib/csv";
import { tuningSentence } from "@/lib/report/tuning";
import { filedUnder, turnLabelKey } from "@/lib/review/verdict";
import { turnId } from "@/lib/transcript/turn-id";
import type { Actor } from "../access/actor";
import { recordActivity } from "../activity/record";
import { ConfirmedTurns } from "../conversations/confirmed";
import { resultsOrReason } from "../conversations/results";
import { type Scanned, scanConversations } from "../conversations/scan";
import { db } from "../db/client";
import { findDataset, findScope } from "../query/dataset";
import { conversationFilter } from "../query/filter";
import { describeTuning, TUNING_COLUMNS } from "../tuning/summary";
import { turnsBehindPoint } from "./behind-point";

const CSV_COLUMNS = [
  "conversation",
  "turn",
  "turn_id",
  "speaker",
  "label",
  "score",
  "flagged",
  "status",
  "reviewer",
  "value",
  "note",
  "audit",
  "decides",
  "text",
];

/** The conversations that the query matches, as lines of text. Access is checked before the first is asked for. */
export async function exportDataset(
  actor: Actor,
  datasetId: string,
  query: ConversationQuery,
  format: "jsonl" | "csv" = "jsonl",
) {
  const scope = await findScope(actor, datasetId, query.run);
  const select = { ...TUNING_COLUMNS, judging: { select: { teach: true } } };
  const run = scope.runId ? await db().run.findUnique({ where: { id: scope.runId }, select }) : null;
  const tuning = run ? describeTuning(run).tuning : null;
  const hasTwoScorers = Boolean(run?.judging?.teach);
  const lastCells = (tuningCell: string, scorerCell: string) => [
    ...(tuning ? [tuningCell] : []),
    ...(hasTwoScorers ? [scorerCell] : []),
  ];
  const confirmedTurns = new ConfirmedTurns(actor);
  async function* lines(): AsyncGenerator<string> {
    if (format === "csv") yield csvLine([...CSV_COLUMNS, ...lastCells("tuning", "scored_by")], { first: true });
    for await (const scanned of scanConversations(actor, scope, conversationFilter(query))) {
      const record = toRecord(scanned, await confirmedTurns.quoteIn(resultsOrReason(scanned.conversation, scanned)));
      const scoredBy = (hasTwoScorers ? scanned.scoredBy : tuning && "tuned") ?? undefined;
      yield format === "csv"
        ? toCsv(record, scanned, query, lastCells(tuning ? tuningSentence(tuning) : "", scoredBy ?? ""))
        : `${JSON.stringify({ ...record, scoredBy, ...(tuning && { tuning }) })}\n`;
    }
    // A dataset deleted meanwhile gives no more rows, and the export must not end as if it were whole.
    await findDataset(actor, datasetId);
  }
  const detail = `As ${format.toUpperCase()}.`;
  await recordActivity(actor, db(), "dataset.exported", { id: datasetId, name: scope.datasetName, detail });
  return { name: scope.datasetName, lines: lines() };
}

function toRecord(scanned: Scanned, results: TurnResult[]) {
  const annotated = annotate(scanned.conversation, results);
  const byTurn = group(scanned.rulings, (ruling) => ruling.turn);
  const turns = annotated.turns.map((turn, index) => {
    const rulings = byTurn.get(index) ?? [];
    const statusOf = (label: string) => rulings.find((ruling) => ruling.label === label)?.status ?? "unreviewed";
    return Object.assign({ id: turnId(scanned.id, index) }, turn, {
      flags: turn.flags?.map((flag) => ({ ...flag, status: statusOf(flag.label) })),
      verdicts: rulings.flatMap(({ label, verdicts }) =>
        verdicts.map(({ reviewer, value, note, audit, decides }) => ({
          label,
          reviewer,
          value,
          ...(note && { note }),
          ...(audit && { audit }),
          ...(decides && { decides }),
        })),
      ),
    });
  });
  return { ...annotated, error: scanned.state === "failed" ? scanned.reason : undefined, turns };
}

/** A row for each verdict, and one for each flag that has none, if it is inside the filter. */
function toCsv(
  { id, turns }: ReturnType<typeof toRecord>,
  { rulings, conversation }: Scanned,
  only: ConversationQuery,
  lastCells: string[],
): string {
  const statuses = new Map(rulings.map((ruling) => [turnLabelKey(ruling), ruling.status]));
  const isBehindPoint = turnsBehindPoint(conversation, only);
  const rows = turns.flatMap((turn, index) => {
    if (!isBehindPoint[index]) return [];
    const model = conversation.agents.find(({ name }) => name === turn.speaker)?.model;
    if (!allows(only.turn, index + 1) || !allows(only.agent, turn.speaker) || !allows(only.model, model)) return [];
    const isFlagged = (label: string) => turn.flags?.some((flag) => flag.label === label);
    const unjudged = (turn.flags ?? []).filter((flag) => !turn.verdicts.some(({ label }) => label === flag.label));
    const entries: (Partial<(typeof turn.verdicts)[number]> & { label: string })[] = [...turn.verdicts, ...unjudged];
    return entries.map(({ label, reviewer, value, note, audit, decides }) => {
      const status = statuses.get(turnLabelKey({ turn: index, label })) ?? "unreviewed";
      const filed = filedUnder(status, Boolean(isFlagged(label)));
      if (!allows(only.label, label) || !allows(only.status, filed)) return "";
      const place = [id, index + 1, turn.id, turn.speaker];
      return csvLine([
        ...place,
        label,
        turn.scores?.[label],
        isFlagged(label),
        status,
        reviewer,
        value,
        note,
        audit,
        decides,
        turn.content,
        ...lastCells,
      ]);
    });
  });
  return rows.join("");
}

function allows<Value>(wanted: Value | undefined, value: Value | undefined): boolean {
  return wanted === undefined || wanted === value;
}
