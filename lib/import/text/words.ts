/** What a name or a line suggests by its wording. These are hints: turn-taking decides who is a speaker. */

const anyOf = (words: string) => words.trim().split(/\s+/).join("|").replaceAll("_", "[ _]");

export const LOG_LEVEL = "TRACE|DEBUG|INFO|WARN|WARNING|ERROR|CRITICAL";
export const SECTION = anyOf("round turn step phase stage iteration day message exchange part");

const ROLE = anyOf(`user human you me assistant ai agent bot chatbot model llm gpt chatgpt claude gemini system tool
  customer client guest buyer seller player speaker moderator judge manager supervisor operator narrator host admin
  teacher student tutor doctor patient therapist interviewer critic planner reviewer researcher mediator expert
  officer engineer programmer`);
const ROLE_NAME = new RegExp(
  `(?:^|[ _-])(?:${ROLE})(?:[ _#-]*\\d+|[ _-]\\p{L})?$|^(?:agent_|user_|assistant_|player \\w+$)`,
  "iu",
);

/** Such as "Llama 3.3 70B". */
const MODEL_NAME = /^(?:claude|gpt|gemini|gemma|llama|mistral|mixtral|deepseek|qwen|grok)(?:[ -]?\d| \p{Lu}|-)/iu;

const NEVER_A_NAME = new RegExp(
  `^(?:${anyOf("notes? example summary reason reasoning total price date title topic subject option step warning error ps think thinking")}|${LOG_LEVEL})(?: \\d+)?$`,
  "i",
);

const ASKS_OR_ANSWERS = anyOf("question answer prompt response input output instruction query reply request");
const LABEL = anyOf(`${ASKS_OR_ANSWERS} ${SECTION} thoughts? action observation plan analysis explanation rationale
  conclusion decision verdict vote score confidence status results? outcome scenario task goal context description
  details overview background setting participants id name type time timestamp duration cost tokens seed temperature
  version source url email phone address location offer proposal recommendations? suggestions? feedback solution
  pros cons tips? steps options examples arguments args parameters returns usage code exitcode important update
  reminder warnings errors caveat evidence justification strategy next_speaker terms budget quantity amount
  order number colou?r floor weather params fixes features changes`);
const LABEL_NAME = new RegExp(`(?:^|[ _])(?:${LABEL})(?: #?\\d+| [A-Z])?$|\\w(?:Error|Exception|Warning)$`, "i");
const PROMPT_NAME = new RegExp(`^(?:${ASKS_OR_ANSWERS})$`, "i");
const SENTENCE_START =
  /^(?:here|here['’]s|i|i['’]ll|my|we|our|your|this|these|it|please|let|let['’]s|for|in|to|so|as|if) /i;

/** Such as "User", "AI Agent" or "Player 2". */
export const isRoleName = (name: string) => ROLE_NAME.test(name) && !/next.speaker/i.test(name);
export const isModelName = (name: string) => MODEL_NAME.test(name);
export const isNeverAName = (name: string) => NEVER_A_NAME.test(name) || !/\p{L}/u.test(name);
/** Such as "Final Answer" or "Here is my offer". */
export const isLabelName = (name: string) => !isRoleName(name) && (LABEL_NAME.test(name) || SENTENCE_START.test(name));
/** A label that some logs use in place of a speaker, such as "Prompt". */
export const isPromptName = (name: string) => PROMPT_NAME.test(name);

const VALUE_WORDS = 7;
const VALUE_CHARACTERS = 80;
/** The end of a sentence, or the start of a longer piece: a heading, a tag or JSON. */
const PROSE = /^[#<{]|[.!?…。！？]["'”’)*]*(?:\s|$)|[。！？]/;
const PERSONAL = /[?？]|\b(?:I|me|my|we|us|our|you|your|yes|no|ok|okay|agreed?|thanks|sorry|please|hi|hello|sure)\b/i;

/** Whether a line reads as a field's value, such as "120 a night", and not as something said. */
export const isValue = (line: string) =>
  !PROSE.test(line) && line.length <= VALUE_CHARACTERS && line.split(" ").length <= VALUE_WORDS;
export const isPersonal = (line: string) => PERSONAL.test(line);
