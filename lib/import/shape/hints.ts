/** Matches a name in snake case that has one of these words in it. */
function hasWord(...words: string[]): RegExp {
  return new RegExp(`(^|_)(${words.join(" ").replaceAll(" ", "|")})s?\\d*(_|$)`, "u");
}

/** What a field's name suggests. A hint settles a tie or rules a field out, and the values do the rest. */
export const HINTS = {
  speaker: hasWord(
    "speaker sender author agent player participant character persona actor bot who from by role side party",
    "user username name nick nickname source",
  ),
  addressee: hasWord("to recipient receiver addressee target listener next previous prev mention"),
  /** Says something about a message, and neither who spoke it nor where. */
  trait: hasWord(
    "sentiment emotion intent act label tag status state level severity score rating rank vote flag category",
    "lang language token count length cost price amount latency duration temperature version tone strategy",
    "logger module component host hostname pid",
  ),
  side: hasWord("team side faction role"),
  model: hasWord("model llm engine provider variant condition"),
  conversation: hasWord(
    "conversation conv convo dialog dialogue chat thread session transcript ticket case call room channel meeting",
    "game episode debate interview negotiation scenario file filename title",
  ),
  id: /(^|_)(id|uuid|guid|ref|reference|key|code|no|nr|num|number)$/,
  /** Changes in the course of one conversation. */
  stage: hasWord(
    "round subround turn step phase stage topic subject section part page act scene agenda iteration question exchange",
    "date day week month year time hour parent reply",
    "runde ronda rodada tour manche раунд 轮次 回合 ラウンド thema tema thème sujet тема 话题 主题 fase datum fecha tag",
  ),
  text: hasWord("content text message msg utterance body speech statement said say line answer output comment"),
  /** Prose that is about a message, and was not said. */
  aside: hasWord(
    "reasoning reason thought thinking rationale explanation note summary description title translation error",
    "system context persona url path feedback expected reference gold",
  ),
  question: hasWord("prompt query question instruction input request ask user human customer q message text"),
  answer: hasWord("response answer output completion reply assistant bot chatbot ai gpt agent a generation"),
  asker: /(^|_)(user|customer|client|asker|student|visitor|human)(_?name|_id)?$/,
  answerer: /(^|_)(agent|assistant|bot|chatbot|responder)(_?name|_id)?$/,
  systemPrompt: /(^|_)system(_(prompt|message|instructions?))?$/,
  displayName: /(display|real|full|user|nick|screen|first|author|sender|speaker|from|profile)_?name$/,
  turnNumber:
    /(^|_)(turn|seq|sequence|order|position|ordinal|step|index|idx)(_(no|nr|num|number|index|idx))?$|^(turn|utterance)_id$|^(message|msg|line|utterance)_(no|nr|num|number)$/,
  time: hasWord("time timestamp ts date datetime created sent at when"),
  duration: hasWord("response elapsed duration latency total wait run execution processing ms sec second"),
  /** A time other than that at which the message was said. */
  otherTime: hasWord("updated update edited modified deleted read seen expires due joined last latest thread parent"),
};

export const CHAT_ROLE_VALUE = /^(user|assistant|human|ai|bot|agent|customer|model|gpt|system|tool)(_?message)?$/i;
