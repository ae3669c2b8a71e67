import { count } from "@/lib/display";
import { type Arm, LEFT_OUT, type ReplayDesign } from "@/lib/experiment/replay/design";

export const ARM_NAMES: Record<Arm, string> = { original: "As it was", fixed: "With the fix" };

export function leftOutSentences(leftOut: ReplayDesign["leftOut"]): string[] {
  return leftOut.map(
    ({ reason, count: many }) =>
      `${count(many)} ${many === 1 ? "conversation is left out, as it is" : "conversations are left out, as they are"} ${LEFT_OUT[reason]}.`,
  );
}

export const NOT_THE_GENERAL_RATE =
  "A conversation that was chosen for failing does not show how often your agents fail in general, nor what the fix does to conversations that went well.";
