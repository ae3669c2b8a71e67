import { type Command, InvalidArgumentError } from "commander";
import { plural } from "@/lib/display";
import type { Conversation } from "@/lib/transcript/conversation";
import { BOUND_ADVICE, isBound, isZone, momentsOf, type Period, ZONE_ADVICE } from "@/lib/transcript/period";
import { startOf } from "@/lib/transcript/start";
import { periodWords, zoneName } from "@/lib/transcript/time-words";

const checked = (isValid: (text: string) => boolean, advice: string) => (text: string) => {
  if (!isValid(text)) throw new InvalidArgumentError(advice);
  return text;
};

export function withPeriodOptions(command: Command): Command {
  return command
    .option("--from <date>", "only conversations that began on this day or later", checked(isBound, BOUND_ADVICE))
    .option("--to <date>", "only conversations that began on this day or earlier", checked(isBound, BOUND_ADVICE))
    .option("--zone <name>", "the time zone of those days, if not UTC", checked(isZone, ZONE_ADVICE));
}

/** Those that began in the period. A file has no arrival, so one whose log gives no time is left out. */
export async function* inPeriod(
  conversations: AsyncIterable<Conversation>,
  period: Period,
  report: (warning: string) => void,
): AsyncGenerator<Conversation> {
  const { start, end } = momentsOf(period);
  if (!start && !end) return yield* conversations;
  let [kept, undated] = [0, 0];
  for await (const conversation of conversations) {
    const began = startOf(conversation)?.startedAt;
    undated += Number(!began);
    if (!began || (start && new Date(began) < start) || (end && new Date(began) >= end)) continue;
    kept++;
    yield conversation;
  }
  if (undated > 0) report(`Left out for having no time in the log: ${plural(undated, "conversation")}.`);
  if (kept === 0) throw new Error(`No conversation began ${periodWords(period)} (${zoneName(period.zone)}).`);
}
