import { groups } from "d3-array";
import { conversationOutcome } from "@/lib/review/audit-outcome";
import { correctedRate } from "@/lib/stats/correction";
import { type Unit, within } from "./units";

/** What the audits found in a group, and the rate that follows. Unsure and disputed conversations are left out. */
export function correct(units: Unit[], label: string, efficiency: number) {
  const read = units.map((unit) => {
    const place = unit.summary.audits[label];
    if (!place || place.leftOut) return { place, outcome: undefined };
    return { place, outcome: conversationOutcome(within(unit, unit.summary.rulings, label), place.auditId) };
  });
  const countOf = (among: typeof read, ...outcomes: string[]) =>
    among.filter(({ outcome }) => outcome && outcomes.includes(outcome)).length;
  const cell = (among: typeof read) => ({
    population: among.length,
    audited: countOf(among, "yes", "no"),
    positive: countOf(among, "yes"),
  });
  // Conversations that no audit could have drawn form a split of their own, which stays unaudited.
  const splits = groups(read, ({ place }) => place && `${place.auditId} ${place.group}`).map(([, members]) => ({
    flagged: cell(members.filter(({ place }) => place?.flagged)),
    unflagged: cell(members.filter(({ place }) => !place?.flagged)),
  }));
  return {
    share: correctedRate(splits, efficiency),
    audited: countOf(read, "yes", "no"),
    ofFlagged: cell(read.filter(({ place }) => place?.flagged)),
    ofUnflagged: cell(read.filter(({ place }) => !place?.flagged)),
    unsure: countOf(read, "unsure"),
    disputed: countOf(read, "disputed"),
  };
}
