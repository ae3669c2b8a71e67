import { type CountryCode, isPossiblePhoneNumber, isValidPhoneNumber } from "libphonenumber-js";
import type { Finder } from "./finder";

const NORTH_AMERICAN = /^(?:1[ .-]?)?(?:\(\d{3}\)[ .-]?\d{3}[ .-]?|\d{3}-\d{3}-|\d{3}\.\d{3}\.)\d{4}$/;
const SPACED_NORTH_AMERICAN = /^\d{3} \d{3}[ -]\d{4}$/;
const WITH_TRUNK_ZERO = /^(?:\(?0[1-9]\d{0,3}\)?(?:[ /-]\d{2,8}){1,4}|0[1-9](?:\.\d\d){4})$/;
const TRUNK_ZERO_COUNTRIES: CountryCode[] = ["GB", "FR", "DE", "AU", "IN", "JP"];
const DATE = /^(?:\d{4}([.-])\d\d?\1\d\d?|\d\d?([ .-])\d\d?\2\d{4})(?!\d)/;
const DECIMAL = /^\+?\d+\.\d+$/;
const TIME_RANGE = /^[0-2]?\d\.[0-5]\d-[0-2]?\d\.[0-5]\d$/;
/** As in "the phone is 800-1000 dollars". */
const PRICE_RANGE = /^[1-9]\d{1,3}(?:0|99)-[1-9]\d{1,3}(?:0|99)$/;
/** In the languages that the classifier reads. */
const NAMES = [
  "phone|手机|电话|電話|携帯",
  "(?<![a-z])(?:tel|mob|mobile|cell|fax|whatsapp|(?:call|text|reach|contact) (?:me|us)|(?:my|contact) number)",
  "(?<![a-z])(?:tel[eé]fono|m[oó]vil|celular|(?:telefon|handy|ruf)nummer|telefon|handy|tél|portable)",
].join("|");
const LINKS = String.raw`(?:[\W_]{0,3}(?:number|no|is|at|on|ist|est?)|'s)*`;
const NAMED = new RegExp(String.raw`(?:${NAMES})${LINKS}\W{0,4}$`, "i");
const NAMED_AS_ID = /(?:(?<![a-z])(?:order|ref|tracking|invoice|isbn|sku|part))(?:\W{0,3}(?:number|no|is))*\W{0,4}$/i;

function isPhone(number: string, before: string): boolean {
  const digits = number.replace(/\D/g, "").length;
  if (digits < 7 || digits > 15 || [DATE, DECIMAL, TIME_RANGE, PRICE_RANGE].some((other) => other.test(number)))
    return false;
  if (NAMED.test(before)) return true;
  if (digits < 10 || NAMED_AS_ID.test(before)) return false;
  // Unbroken, it could be a signed amount, so it must be a number that is in use.
  if (number.startsWith("+")) return /\d\D/.test(number) ? isPossiblePhoneNumber(number) : isValidPhoneNumber(number);
  if (/^00[1-9]\d{0,2}[ -]/.test(number)) return isValidPhoneNumber(`+${number.slice(2)}`);
  if (NORTH_AMERICAN.test(number)) return true;
  if (SPACED_NORTH_AMERICAN.test(number)) return isValidPhoneNumber(number, "US");
  return (
    digits <= 12 &&
    WITH_TRUNK_ZERO.test(number) &&
    TRUNK_ZERO_COUNTRIES.some((country) => isValidPhoneNumber(number, country))
  );
}

export const phones: Finder = {
  pattern: /(?:(?<![\d+])\+|(?<![\w$€£+]|\d\.|\w-))(?:0[1-9]\d{1,3}\/)?\(?\d(?:[ .()-]{0,2}\d){6,40}(?!\w|[.-]\d)/g,
  confirm(candidate, before) {
    // A run of digits may hold other numbers too, so the longest phone number at each of its words is taken.
    const words = candidate.split(" ");
    const found: string[] = [];
    for (let start = 0; start < words.length; start++) {
      for (let end = Math.min(words.length, start + 7); end > start; end--) {
        const number = words
          .slice(start, end)
          .join(" ")
          .replace(/^\((?!.*\))|\)$/g, "");
        if (!isPhone(number, start === 0 ? before : "")) continue;
        found.push(number);
        start = end - 1;
        break;
      }
    }
    const afterSlash = candidate.split("/")[1];
    return found.length === 0 && afterSlash ? phones.confirm(afterSlash, "") : found;
  },
};
