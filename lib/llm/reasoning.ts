const CLOSED = /^\s*<(think|thinking)>.*?<\/\1>/s;
const OPENING = /^\s*<(think|thinking)>/;
/** Some chat templates open the block themselves, so a reply may hold only its end. JSON that quotes one is kept. */
const ONLY_ITS_END = /^(?!\s*(\{|```)).*?<\/think>/s;

/** What a model said after thinking aloud. If it never stopped thinking, it said nothing. */
export function withoutReasoning(content: string | null | undefined): string {
  let text = content ?? "";
  if (!OPENING.test(text)) text = text.replace(ONLY_ITS_END, "");
  while (CLOSED.test(text)) text = text.replace(CLOSED, "");
  return OPENING.test(text) ? "" : text;
}
