import { plural } from "@/lib/display";
import type { Adjustment } from "../adjustment";
import type { Mend, Remark } from "../remark";
import { quoted } from "./checks/sample";

const MOST_DETAILS = 6;
const DOUBTS = {
  speaker: "be the field that names the speaker",
  conversation: "tell conversations apart",
  answer: "not be a reply",
};

interface Total {
  conversations: number;
  /** Turns or texts, by the field, speaker or kind of text that they concern. */
  details: Map<string, number>;
  paths: { first: string; areSeveral: boolean };
}

/** Sums what the formats adjusted into one note of each kind, however many files there are. */
export class AdjustmentTotals {
  private readonly totals = new Map<Adjustment["kind"], Total>();
  private readonly doubted = new Set<Mend>();

  add(adjustments: Adjustment[], path: string): void {
    for (const adjustment of adjustments) if (adjustment.kind === "doubt") this.doubted.add(adjustment.about);
    for (const kind of new Set(adjustments.map((adjustment) => adjustment.kind))) {
      const total: Total = this.totals.get(kind) ?? {
        conversations: 0,
        details: new Map(),
        paths: { first: path, areSeveral: false },
      };
      this.totals.set(kind, total);
      total.conversations++;
      total.paths.areSeveral ||= path !== total.paths.first;
      for (const [detail, amount] of adjustments.filter((one) => one.kind === kind).map(detailOf)) {
        const key = total.details.has(detail) || total.details.size < MOST_DETAILS ? detail : "others";
        total.details.set(key, (total.details.get(key) ?? 0) + amount);
      }
    }
  }

  notes(): Remark[] {
    return [...this.totals].map(([kind, total]) => ({
      type: "remark",
      level: kind === "doubt" ? "warning" : "note",
      code: kind,
      message: describe(kind, total),
      ...(kind === "doubt" && { mend: [...this.doubted] }),
      ...(!total.paths.areSeveral && { path: total.paths.first }),
    }));
  }
}

function detailOf(adjustment: Adjustment): [string, number] {
  switch (adjustment.kind) {
    case "reordered":
      return [quoted([adjustment.by]), 1];
    case "branches":
      return ["", adjustment.turns];
    case "merged":
      return [`${quoted(adjustment.spellings)} as ${quoted([adjustment.speaker])}`, 1];
    case "doubt":
      if (adjustment.about === "speakers") return [doubtedSpeakers(adjustment.names, adjustment.rivals), 1];
      return [`${quoted([adjustment.field])} may ${DOUBTS[adjustment.about]}`, 1];
    case "unwrapped":
      return ["", adjustment.count];
    case "left-out":
      return [adjustment.what, adjustment.count];
  }
}

function doubtedSpeakers(names: string[], rivals: string[]): string {
  const doubt = `${quoted(names)} may be labels and not speakers`;
  return rivals.length > 0 ? `${doubt}, as ${quoted(rivals)} also take turns` : doubt;
}

function describe(kind: Adjustment["kind"], { conversations, details }: Total): string {
  const where = plural(conversations, "conversation");
  switch (kind) {
    case "reordered":
      return `The turns of ${where} were reordered by ${[...details.keys()].join(", ")}, as the file ran against it.`;
    case "branches":
      return `Only the branch that was kept is read, which leaves ${plural(details.get("") ?? 0, "turn")} on other branches in ${where}.`;
    case "merged":
      return `Spellings of one name were merged in ${where}: ${[...details.keys()].join("; ")}.`;
    case "doubt":
      return `The values leave the reading in doubt: ${[...details.keys()].join("; ")}.`;
    case "unwrapped":
      return `JSON that holds only a text was read as that text, in ${plural(details.get("") ?? 0, "message")} of ${where}.`;
    case "left-out":
      return `Left out of ${where}, as nobody said them there: ${[...details].map(([what, amount]) => `${what} (${amount})`).join(", ")}.`;
  }
}
