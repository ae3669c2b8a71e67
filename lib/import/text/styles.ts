import { LOG_LEVEL, SECTION } from "./words";

/** One way to write who speaks next. Its pattern matches at the start of a line, and names its groups. */
export interface Style {
  pattern: RegExp;
  /** Every line that matches also passes this, which is much quicker. */
  sign: RegExp;
  /** `printed`: only a framework writes this. `tag`: speech follows on the line. `title`: the name has its own line. */
  kind: "printed" | "tag" | "title";
}

const raw = String.raw;

const CLOCK = raw`\d{1,2}:\d\d(?::\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?`;
const TIME = raw`\d[\d:.,/ TZ+-]{4,34}(?:\s?[AaPp][Mm]\b)?(?:[ \t|–—-]{1,4}|(?<=[ -]))`;
const LOGGER = raw`(?:[\w.]{1,40} [-|] )?(?:${LOG_LEVEL})\b(?::[\w.]{1,40}:|[ :|-]{1,9}(?:\w{1,40}[.:][\w.:<>]{1,60} [-|] |(?:root|__main__) - )?)`;
const COUNTER = raw`(?:${SECTION}|Round|Turn|Step|Message) #?\d{1,5} ?[-–—|,.:] `;
const BRACKETED = raw`\[[^\]\n]{1,40}\](?: ?- | )?|\([\d:./ APMapm-]{4,30}\) ?`;
const PREFIXES = `(?:${BRACKETED}|${LOGGER}|${COUNTER})`;
// A time comes once: if it could repeat, a line of numbers could be cut into times in countless ways.
const STAMP = raw`\u200E?(?<stamp>${PREFIXES}{0,3}(?:${TIME}${PREFIXES}{0,3})?)`;
const ICON = raw`(?:\p{Extended_Pictographic}[\p{Extended_Pictographic}\p{Emoji_Modifier}\uFE0F\u200D]{0,8} {0,2})?`;
const BOLD = raw`(?:\*{1,2}|__)`;
const NOTE = raw`(?: ?[*_]?(?<note>\([^()\n]{1,80}\)|\[[^[\]\n]{1,80}\])[*_]?)?`;
const LATE_NOTE = NOTE.replace("<note>", "<lateNote>");
const ARROW = "(?: ?(?:->|→|=>) ?(?<to>[^:*()\\]\\n]{1,60}))?";
const COLON = raw`[ \u00A0]?(?::(?:${BOLD}(?=\s|$))?(?:[ \t\u00A0]+|$)|：(?:\*\*)?)`;
const RULE = "[-=*_#~━─═]{3,200}";
const WHEN = raw`(?:(?:Today|Yesterday) at |[\d./-]{6,10},? )?${CLOCK}`;

export const ANY_NAME = raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}_.'’#/-]{0,63}?(?:[ \u00A0][\p{L}\p{N}#][\p{L}\p{M}\p{N}_.'’#-]{0,24}?){0,5}?`;

/** Where two styles read a text equally well, the earlier one is taken. */
export function stylesFor(names: string, flags = "u"): Style[] {
  const name = `(?<name>${names})`;
  const dressed = `(?<bold>${BOLD})?${ICON}\\[?@?${name}${ARROW}${NOTE} ?\\]?${BOLD}?${LATE_NOTE}(?: said)?`;
  const titled = raw`${ICON}${STAMP}(?:\d{1,4}[.)] )?(?:(?:Agent|Speaker|Role): )?${dressed}(?: [-–—·|] [^\n]{0,30}\d[^\n]{0,12})?:?${BOLD}?`;
  const style = (kind: Style["kind"], sign: RegExp, pattern: string) => ({
    kind,
    sign,
    pattern: new RegExp(`^${pattern}`, flags),
  });
  return [
    // The consoles of AutoGen AgentChat, LangChain and AutoGen 0.2.
    style("printed", /^---/, raw`-{3,20} (?<type>\w{1,40}(?:Message|Event)) \(${name}\) -{3,20}`),
    style(
      "printed",
      /^===/,
      raw`={3,60} (?<type>(?:Human|Ai|AI|System|Tool|Function|Chat) Message)(?: ?Chunk)? ={3,60}\s*$`,
    ),
    style("printed", /\(to /, raw`${STAMP}${name} (?<note>\(to [^()\n]{1,60}\)):\s*$`),
    style(
      "tag",
      /[:：]/,
      raw`${ICON}${STAMP}(?!\d{1,4}[.)] )(?:From (?=.{1,60} to ))?${dressed}(?: to Everyone)?${COLON}`,
    ),
    style(
      "tag",
      /^[-*+•>#\d\s].*[:：]/,
      raw`(?<margin>[ \t]{0,8}(?:[-*+•] |>{1,3} ?|\d{1,4}[.)] )|[ \t]{1,8}|#{1,6} )${STAMP}${dressed}${COLON}`,
    ),
    style("tag", /[\]】]/, raw`${STAMP}(?<bold>\*\*)?[[【]${name}${ARROW}${NOTE}[\]】](?:\*\*)?(?:[ \t]+|$|(?<=】))`),
    style("tag", /> /, raw`(?<stamp>\[[\d:./ -]{4,30}\] |${TIME})?<[@+ ]?${name}>[ \t]+(?!.*</)`),
    style("title", /^#/, raw`(?<margin>#{1,6} )${titled}[ #]*$`),
    style("title", /^[-=*_#~━─═]/, raw`(?<margin>${RULE}) ?${titled} ?${RULE}\s*$`),
    style("title", /^[*_]/, raw`(?=\*\*|__)${titled}\s*$`),
    // Chat apps put the time after the name or before it, and the message on the next line.
    style("title", /:\d/, raw`${name}(?: APP| BOT)?(?<stamp>,?(?: [-–—])? {1,4}[[(]?${WHEN}[\])]?)\s*$`),
    style("title", /^\[/, raw`(?<stamp>\[[\d./ ,-]{0,14}${CLOCK}\] )${name}\s*$`),
    style("title", /^.{2,40}$/, raw`(?<bare>)${name}\s*$`),
  ];
}
