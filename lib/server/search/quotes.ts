export const CURLY_QUOTES = "‘’“”";
export const STRAIGHT_QUOTES = `''""`;

/** Models write both kinds, and keyboards one. */
export function straighten(text: string): string {
  return [...text].map((character) => STRAIGHT_QUOTES[CURLY_QUOTES.indexOf(character)] ?? character).join("");
}
