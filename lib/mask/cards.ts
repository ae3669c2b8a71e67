import validator from "card-validator";
import type { Finder } from "./finder";

const NAMED_AS_ID =
  /(?:(?<![a-z])(?:ids?|order|ref|reference|tracking|invoice|isbn|imei|seed)|#)(?:\W{0,3}(?:number|no|is))*\W{0,4}$/i;
const CAMEL_ID = /[a-z]I[dD]s?\W{0,4}$/;
const NAMED_AS_CARD = /card|visa|amex|\bcc\b/i;
const CALLED_A_CARD = /(?<![a-z])(?:card|visa|mastercard|amex)(?:[\W_]{0,3}(?:number|no|is))*[\s:#."']{0,4}$/i;
/** Maestro and its like take almost any first digits, and so would take one long id in ten. */
const WIDE_BRANDS = ["maestro", "mir", "verve"];

function isCard(candidate: string, before: string): boolean {
  const { isValid, card } = validator.number(candidate, { luhnValidateUnionPay: true });
  if (!isValid) return false;
  if (/\D/.test(candidate) || NAMED_AS_CARD.test(before)) return true;
  return !NAMED_AS_ID.test(before) && !CAMEL_ID.test(before) && !WIDE_BRANDS.includes(card?.type ?? "");
}

export const cards: Finder = {
  pattern:
    /(?<![\w+$€£]|\w[.-](?<!\b[Nn][or]\.))(?:\d{13,19}|\d{4}([ .-]| - | {2})\d{4,6}\1\d{4,5}(?:\1\d{1,4}){0,5})(?!\w|[.-]\d)/g,
  confirm(candidate, before) {
    // A year may stand before it in the same run of digits, and an expiry date after it.
    const parts = candidate.split(/\b/);
    for (let start = 0; start < parts.length; start += 2) {
      for (let end = parts.length; end > start; end -= 2) {
        const number = parts.slice(start, end).join("");
        if (isCard(number.replaceAll(".", " "), before)) return [number];
      }
    }
    const digits = candidate.replace(/\D/g, "").length;
    // A mistyped number still gives away nearly all of the real one.
    return digits >= 15 && CALLED_A_CARD.test(before) ? [candidate] : [];
  },
};
