/** A word, number or punctuation mark, with its place in the raw text. */
export interface Word {
  /** Lower case, with a plain apostrophe. */
  text: string;
  start: number;
  end: number;
}

export interface Span {
  start: number;
  end: number;
}

const HEAD_CHARACTERS = 3000;
const TAIL_CHARACTERS = 1000;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,39}(?:['’][a-zA-Z]{1,2}\b)?|```|[.,?!:$%=\n]/gu;

/** The stretches of a text that are read. Skipping the middle of a long one bounds the cost of any message. */
function readSpans(text: string): Span[] {
  if (text.length <= HEAD_CHARACTERS + TAIL_CHARACTERS) return [{ start: 0, end: text.length }];
  return [
    { start: 0, end: HEAD_CHARACTERS },
    { start: text.length - TAIL_CHARACTERS, end: text.length },
  ];
}

export function splitWords(text: string): Word[] {
  const words: Word[] = [];
  for (const span of readSpans(text)) {
    const part = text.slice(span.start, span.end);
    WORD.lastIndex = 0;
    for (let match = WORD.exec(part); match; match = WORD.exec(part)) {
      const start = span.start + match.index;
      words.push({ text: match[0].toLowerCase().replace("’", "'"), start, end: start + match[0].length });
    }
  }
  return words;
}

export function isNumber(word: string): boolean {
  const code = word.charCodeAt(0);
  return code >= 48 && code <= 57;
}

export function isPunctuation(word: string): boolean {
  return word.charCodeAt(0) < 97 && !isNumber(word);
}

const MAX_SENTENCE_WORDS = 60;
const MAX_WORD_GAP = 100;

export function splitSentences(words: Word[]): Word[][] {
  const sentences: Word[][] = [];
  let sentence: Word[] = [];
  words.forEach((word, place) => {
    if (sentence.length > 0 || !isPunctuation(word.text) || word.text === "$") {
      if (word.text !== "\n") sentence.push(word);
    }
    const next = words[place + 1];
    const gap = next ? next.start - word.end : 1;
    const ends = word.text === "\n" || (".?!".includes(word.text) && gap > 0) || gap > MAX_WORD_GAP || !next;
    if (sentence.length > 0 && (ends || sentence.length >= MAX_SENTENCE_WORDS)) {
      sentences.push(sentence);
      sentence = [];
    }
  });
  return sentences;
}

export function spanOf(words: Word[]): Span {
  return { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}
