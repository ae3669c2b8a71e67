import { groups } from "d3-array";
import { z } from "zod";
import { type Ruling, type Status, VERDICT_VALUES } from "@/lib/review/verdict";
import type { Conversation, Turn } from "@/lib/transcript/conversation";

const verdictSchema = z.object({
  label: z.string().min(1),
  value: z.enum(VERDICT_VALUES),
  audit: z.string().nullish(),
  decides: z.boolean().nullish(),
});
const recordSchema = z.object({ turns: z.array(z.object({ verdicts: z.array(verdictSchema).nullish() })) });

export type ExportedVerdict = z.infer<typeof verdictSchema>;
export type ReviewedTurn = Turn & { verdicts?: ExportedVerdict[] };

/** The importer drops an export's verdicts. This puts them back, from the record that the conversation was read from. */
export function withVerdicts(
  conversation: Conversation,
  record: unknown,
  report: (warning: string) => void,
): Conversation {
  const { data, error } = recordSchema.safeParse(record);
  if (!data) {
    const turn = Number(error.issues[0]?.path[1]) + 1;
    report(
      `${conversation.id}: its verdicts are skipped. On turn ${turn}, each needs a "label", and a "value" of yes, no or unsure.`,
    );
    return conversation;
  }
  const turns = conversation.turns.map(
    (turn, index): ReviewedTurn => ({ ...turn, verdicts: data.turns[index]?.verdicts ?? [] }),
  );
  return { ...conversation, turns };
}

/** An editor's latest decision on a label outranks the other verdicts on it. */
export function standingVerdicts(verdicts: ExportedVerdict[] = []): ExportedVerdict[] {
  return verdicts.filter((verdict) => {
    const decision = verdicts.findLast(({ label, decides }) => decides && label === verdict.label);
    return (decision ?? verdict) === verdict;
  });
}

/** Makes reference labels of the verdicts. A turn is unsure for a label unless its verdicts say only yes, or only no. */
export function labelledByVerdicts(conversation: Conversation, labels: string[]): Conversation {
  const turns = conversation.turns.map((turn: ReviewedTurn) => {
    const standing = standingVerdicts(turn.verdicts);
    const says = (label: string, value: string) => standing.some((one) => one.label === label && one.value === value);
    return {
      ...turn,
      labels: labels.filter((label) => says(label, "yes") && !says(label, "no")),
      unsure: labels.filter((label) => says(label, "yes") === says(label, "no")),
    };
  });
  return { ...conversation, turns };
}

/** Where each label stands on each turn of an export. Who gave a verdict is not kept. */
export function rulingsOf({ turns }: Conversation): Ruling[] {
  return turns.flatMap(({ verdicts = [] }: ReviewedTurn, turn) =>
    groups(verdicts, ({ label }) => label).map(([label, given]) => ({
      turn,
      label,
      status: statusOf(standingVerdicts(given)),
      verdicts: given.map(({ value, audit = null, decides }) => ({
        reviewer: "",
        name: "",
        note: null,
        value,
        audit,
        decides: Boolean(decides),
      })),
    })),
  );
}

function statusOf(standing: ExportedVerdict[]): Status {
  const says = (value: string) => standing.some((verdict) => verdict.value === value);
  if (says("yes")) return says("no") ? "disputed" : "confirmed";
  return says("no") ? "rejected" : "unreviewed";
}
