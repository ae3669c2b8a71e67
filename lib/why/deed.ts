import type { Agent } from "@/lib/transcript/conversation";

type Named = Pick<Agent, "name" | "role">;

const MOST_SUBJECT_WORDS = 8;
/** How the built-in classifier ends a reason when it cannot say what the turn did. */
const QUOTATION = /, saying “.*$/s;
/** The one reason that the built-in classifier has for a repetition loop, and for a flake reply. */
const RESTATES_LABEL = /, and (?:adds nothing new|the turn holds none of it)$/;
/** A tuned classifier's reason, which says only that the turn scored high. */
const SCORE_ALONE = /^What .* says here (?:resembles a turn|scores over)/s;
const NAMES_PART = /^takes the .*'s (?:part|job)$/;

export interface Deed {
  deed: string;
  /** It says little more than the label does. */
  isVague: boolean;
  /** It says at least whose part was taken. */
  namesPart: boolean;
}

function withoutSubject(reason: string, speaker: Named): string {
  if (reason.startsWith(`${speaker.name} `)) return reason.slice(speaker.name.length + 1);
  const words = reason.replace(/^The /, "").split(" ");
  const titles = ` ${speaker.name} ${speaker.role ?? ""} `.toLowerCase().replace(/[,.;:()]/g, " ");
  let taken = 0;
  while (
    taken < MOST_SUBJECT_WORDS &&
    titles.includes(
      ` ${words
        .slice(0, taken + 1)
        .join(" ")
        .toLowerCase()} `,
    )
  )
    taken++;
  return taken > 0 && taken < words.length ? words.slice(taken).join(" ") : reason;
}

/** A name after "the" is a role, which conversations share, and so stays. */
function withoutName(text: string, name: string): string {
  const literal = name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return text.replace(
    new RegExp(`(?<![\\p{L}\\p{N}]|[Tt]he |another )${literal}(?![\\p{L}\\p{N}])`, "gu"),
    "a partner",
  );
}

/** What a reason says was done, less who did it, to whom and when, so that the same deed reads the same everywhere. */
export function deedOf(reason: string, speaker: Named, agents: Named[]): Deed {
  if (!reason || SCORE_ALONE.test(reason)) return { deed: "", isVague: true, namesPart: false };
  const names = agents.map(({ name }) => name).filter((name) => name && name !== "a" && reason.includes(name));
  const deed = names
    .sort((a, b) => b.length - a.length)
    .reduce(withoutName, withoutSubject(reason.replace(QUOTATION, ""), speaker))
    .replace(/ \(turn \d+\)/g, "")
    .replace(/\bturn \d+/gi, "an earlier turn")
    .replace(/, in a message to a partner|\.$/g, "")
    .replace(/, in a private message to a partner/, ", in private")
    .replace(/, which is .*'s (part|job)$/, ", which is a partner's $1")
    .replace(/^presents itself as .*/, "presents itself as its partner")
    .replace("the work again,", "the work,")
    .trim();
  return { deed, isVague: QUOTATION.test(reason) || RESTATES_LABEL.test(deed), namesPart: NAMES_PART.test(deed) };
}
