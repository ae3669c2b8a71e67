export const CURLY_QUOTES = "‘’“”";
export const STRAIGHT_QUOTES = `''""`;

const CURLY = new RegExp(`[${CURLY_QUOTES}]`, "g");

/** Models write both kinds, and keyboards one. */
export function straighten(text: string): string {
  return text.replace(CURLY, (quote) => STRAIGHT_QUOTES.charAt(CURLY_QUOTES.indexOf(quote)));
}

/** People put a phrase in quotes out of habit. */
export function wordsSought(typed: string): string {
  return straighten(typed).replace(/^"([^"]+)"$/, "$1");
}
