import { isScored, type TurnResult } from "@/lib/classify/contract";
import type { ComparedTurn } from "@/lib/evaluate/compare";
import { type Judged, tradeOff } from "@/lib/evaluate/trade-off";
import { inCatalogueOrder } from "@/lib/labels/catalogue";
import { reviewerAgreement } from "@/lib/review/agreement";
import { turnOutcome } from "@/lib/review/audit-outcome";
import type { Ruling } from "@/lib/review/verdict";
import type { Actor } from "../../access/actor";
import { auditsOfDataset, wholeAudit } from "../../audits/choose";
import type { StoredAudit } from "../../audits/find";
import { getDataset, scopeOf } from "../../datasets/get";
import { db } from "../../db/client";
import { readJson } from "../../db/stored";
import { otherVersionInAudit } from "../../labels/definitions";
import { quickHasVerdicts, rulingsOfConversation } from "../../query/rulings";
import { requireNothingHidden, scoresToFilter } from "../../query/visibility";
import { againstReference } from "./reference";

interface Reviewed {
  id: string;
  turns: TurnResult[] | null;
  rulings: Ruling[];
}

export type LabelQuality = Awaited<ReturnType<typeof datasetQuality>>[number];

/** For each label: how far reviewers agree, and how one run compares with each kind of judgement. */
export async function datasetQuality(actor: Actor, datasetId: string, runId?: string) {
  const dataset = await getDataset(actor, datasetId, runId);
  const { run } = dataset;
  await requireNothingHidden(actor, [datasetId]);
  const scope = scopeOf(dataset);
  const labels = inCatalogueOrder(Object.keys(run?.thresholds ?? {}));
  const rows = await db().$queryRaw<(Omit<Reviewed, "turns"> & { turns: unknown })[]>`
    SELECT c.id, r.turns, ${rulingsOfConversation} AS rulings FROM ${scoresToFilter(actor, scope)} WHERE ${quickHasVerdicts} ORDER BY c.position`;
  const reviewed = rows.map((row) => ({ ...row, turns: readJson("Result.turns", row.turns) }));
  const reference = await againstReference(actor, scope, labels);
  const audits = await auditsOfDataset(actor, datasetId);

  return Promise.all(
    labels.map(async (label) => {
      const ofLabel = reviewed.map((each) => ({
        ...each,
        rulings: each.rulings.filter((ruling) => ruling.label === label),
      }));
      const rulings = ofLabel.map((each) => each.rulings);
      const audit = wholeAudit(audits, label);
      const auditVersion = audit && (await otherVersionInAudit(actor, audit.id, scope.runId, label));
      return {
        label,
        auditVersion,
        threshold: run?.thresholds[label] ?? 0,
        disputed: rulings.flat().filter(({ status }) => status === "disputed").length,
        agreement: {
          audit: reviewerAgreement(rulings, (verdict) => verdict.audit !== null),
          triage: reviewerAgreement(rulings, (verdict) => verdict.audit === null),
        },
        accuracy: {
          audit: audit && !auditVersion ? againstAudit(ofLabel, audit) : null,
          triage: againstTriage(ofLabel),
          reference: reference(label),
        },
      };
    }),
  );
}

/** The scored turns on which `truthOf` gives a yes or a no. */
function judgedTurns({ turns, rulings }: Reviewed, truthOf: (ruling: Ruling) => boolean | undefined): ComparedTurn[] {
  return rulings.flatMap((ruling) => {
    const { turn, label } = ruling;
    const [result, positive] = [turns?.[turn], truthOf(ruling)];
    if (!isScored(result) || positive === undefined) return [];
    return [
      { turn, positive, score: result.scores[label] ?? 0, flagged: result.flags.some((flag) => flag.label === label) },
    ];
  });
}

function againstAudit(reviewed: Reviewed[], audit: StoredAudit) {
  const judged = reviewed.flatMap((conversation): Judged[] => {
    const stratum = audit.counted.get(conversation.id);
    const turns = judgedTurns(conversation, (ruling) => {
      const outcome = turnOutcome(ruling, audit.id);
      return outcome === "yes" || outcome === "no" ? outcome === "yes" : undefined;
    });
    if (stratum === undefined || turns.length === 0) return [];
    const { population = 0, counted = 1 } = audit.strata[stratum] ?? {};
    return [{ turns, stratum, weight: population / counted }];
  });
  return { ...tradeOff(judged, { complete: true }), provisional: !audit.isRead };
}

/** Triage looks only at flags, so it shows precision and never recall. */
function againstTriage(reviewed: Reviewed[]) {
  const truthOf = ({ verdicts }: Ruling) => {
    const said = new Set(
      verdicts
        .filter(({ audit, decides, value }) => !audit && !decides && value !== "unsure")
        .map(({ value }) => value),
    );
    const decision = verdicts.findLast((verdict) => verdict.decides);
    if (decision && said.size > 0) return decision.value === "yes";
    return said.size === 1 ? said.has("yes") : undefined;
  };
  const judged = reviewed
    .map((conversation) => ({
      turns: judgedTurns(conversation, truthOf).filter((turn) => turn.flagged),
      weight: 1,
      stratum: 0,
    }))
    .filter(({ turns }) => turns.length > 0);
  return judged.length > 0 ? tradeOff(judged, { complete: false }) : null;
}
