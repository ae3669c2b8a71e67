const FULL_WIDTH = /[\uff01-\uff5e]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
const SPACE = /[\u00a0\u2007\u2009\u202f\u3000]/g;
/** Elsewhere a dash is punctuation. Japanese keyboards give the long vowel mark for a hyphen. */
const DASH_IN_NUMBER = /(?<=\d ?)[\u2010-\u2015\u2212\u30fc](?= ?\d)/g;

/** Undoes what word processors and East Asian keyboards do to a value. Every character keeps its place. */
export function plain(text: string): string {
  return text
    .replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(SPACE, " ")
    .replace(DASH_IN_NUMBER, "-");
}
