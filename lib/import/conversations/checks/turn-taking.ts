import { rollups, sum } from "d3-array";
import { count, plural } from "@/lib/display";
import { type Doubt, quoted, type Sample } from "./sample";

const NEARLY_ALL = 0.9;
/** So many may each have their say once, in a debate of one round. */
const LARGEST_PANEL = 8;
const A_NAME = /^\p{L}[\p{L}\p{M}_.-]*( [\p{L}\p{M}_.-]+){0,2}[ _]?\d?$/u;

/** Is every conversation one turn? */
export function singleTurns({ readings, isGuess, isText }: Sample): Doubt | undefined {
  const single = readings.filter(
    ({ conversation, messages }) => messages.length === 1 && conversation.turns.length < 3,
  );
  if (single.length < (isGuess ? 1 : 2) || single.length < NEARLY_ALL * readings.length) return undefined;
  return {
    code: "single-turns",
    message: `There is only one message in ${count(single.length)} of ${plural(readings.length, "conversation")}. The replies may be elsewhere, or one conversation may have been split.`,
    mend: isText ? ["speakers"] : ["conversation", "answer", "list"],
  };
}

/** Does one speaker say everything? */
export function oneSpeaker({ readings, isGuess, isText }: Sample): Doubt | undefined {
  // An agent that works alone with its tools has nobody to talk to.
  const talks = readings.filter(
    ({ conversation, messages }) => messages.length > 1 && !conversation.turns.some(({ kind }) => kind === "tool_call"),
  );
  const alone = talks.filter(({ messages }) => messages.every(({ speaker }) => speaker === messages[0]?.speaker));
  const said = sum(alone, ({ messages }) => messages.length);
  if (said < (isGuess ? 2 : 4) || alone.length < NEARLY_ALL * talks.length) return undefined;
  if (talks.length < readings.length / 2) return undefined;
  const names = [...new Set(alone.map(({ messages }) => messages[0]?.speaker ?? ""))];
  const who =
    alone.length === 1
      ? `One speaker, ${quoted(names)}, says all ${count(said)} messages of a conversation.`
      : `One speaker says everything in ${count(alone.length)} of ${plural(readings.length, "conversation")}: ${quoted(names)}.`;
  if (isText) return { code: "one-speaker", message: who, mend: ["speakers"] };
  return {
    code: "one-speaker",
    message: who,
    mend: names.length > 1 ? ["speaker", "conversation"] : ["speaker", "answer"],
  };
}

/** Do many speak once? A panel whose members each speak once in every conversation is not in doubt. */
export function manySpeakOnce({ readings, messages, isGuess, isText }: Sample): Doubt | undefined {
  if (!isGuess || messages.length < 3 * readings.length) return undefined;
  const speakers = rollups(
    messages,
    ({ length }) => length,
    ({ speaker }) => speaker,
  );
  const once = speakers.filter(([, said]) => said === 1).map(([name]) => name);
  const least = once.every((name) => A_NAME.test(name)) ? LARGEST_PANEL + 1 : 4;
  const areMany = isText
    ? once.length >= 3 && once.length > speakers.length / 2
    : once.length >= least && once.length > messages.length / 2;
  if (!areMany) return undefined;
  const cause = isText ? "They may be labels inside a turn." : "The field may hold something other than names.";
  return {
    code: "many-speakers",
    message: `${count(once.length)} of ${plural(speakers.length, "speaker")} speak only once: ${quoted(once)}. ${cause}`,
    mend: [isText ? "speakers" : "speaker"],
  };
}
