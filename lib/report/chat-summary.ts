import { cautionsOf } from "./cautions";
import type { Frozen } from "./frozen";
import { headlineOf } from "./headline";
import { trustOf } from "./trust";

/** The answer as plain text to paste into a chat. It quotes no transcript, and keeps every warning. */
export function chatSummary({ title, data }: Pick<Frozen, "title" | "data">): string {
  const { verdict, numbers, points } = headlineOf(data);
  return [title, `${verdict} ${numbers}`, ...points.map((point) => `• ${point}`), smallPrint(data)].join("\n");
}

export function smallPrint(data: Frozen["data"]): string {
  const { sources } = data.provenance;
  const madeUp = sources.some((source) => source.modelWritten) ? ["It uses model-written conversations."] : [];
  return [trustOf(data).basis, ...cautionsOf(data), ...madeUp].join(" ");
}
