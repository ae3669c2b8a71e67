import { withoutLinkEnds } from "@/lib/search-words";

/** A piece cut from a turn, without Markdown's commonest marks. A cut may split a pair, so none is matched as one. */
export function plainSnippet(text: string): string {
  return withoutLinkEnds(text.replace(/\[(?=[^[\]]*\]\([^() ]*\))/g, ""))
    .replace(/(?<=\n) *(#{1,6}|[>*]) /g, "")
    .replace(/(?<![\p{L}\p{N} ])\*\*|\*\*(?![\p{L}\p{N} ])|(?<! )\*\*(?= )|(?<= )\*\*(?! )|`+|~~/gu, "");
}
