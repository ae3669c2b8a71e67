import { getOrAdd } from "@/lib/get-or-add";
import { conversationOutcome } from "@/lib/review/audit-outcome";
import { type Cell, correctedRate, type Split } from "@/lib/stats/correction";
import { sizeOf } from "./summary";
import { type Unit, within } from "./units";

const emptyCell = (): Cell => ({ population: 0, audited: 0, positive: 0 });
const emptySplit = (): Split => ({ flagged: emptyCell(), unflagged: emptyCell() });

/** What the audits found in a group, and the rate that follows. Unsure and disputed conversations are left out. */
export function correct(units: Unit[], label: string, efficiency: number) {
  const splits = new Map<string | undefined, Split>();
  const whole = emptySplit();
  const outcomes = { yes: 0, no: 0, unsure: 0, disputed: 0 };
  for (const unit of units) {
    const { audits, rulings } = unit.summary;
    const place = audits[label];
    // Conversations that no audit could have drawn form a split of their own, which stays unaudited.
    const split = getOrAdd(splits, place && `${place.auditId} ${place.group}`, emptySplit);
    const side = place?.flagged ? "flagged" : "unflagged";
    split[side].population += sizeOf(unit.summary);
    whole[side].population += sizeOf(unit.summary);
    const outcome = place && !place.leftOut && conversationOutcome(within(unit, rulings, label), place.auditId);
    if (!outcome) continue;
    outcomes[outcome]++;
    for (const cell of [split[side], whole[side]]) {
      cell.audited += Number(outcome === "yes" || outcome === "no");
      cell.positive += Number(outcome === "yes");
    }
  }
  return {
    share: correctedRate([...splits.values()], efficiency),
    audited: outcomes.yes + outcomes.no,
    ofFlagged: whole.flagged,
    ofUnflagged: whole.unflagged,
    unsure: outcomes.unsure,
    disputed: outcomes.disputed,
  };
}
