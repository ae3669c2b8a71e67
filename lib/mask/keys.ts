import type { Finder } from "./finder";

/** By their makers' prefixes. */
const KNOWN = new RegExp(
  `^(?:${[
    "sk-[\\w-]{20}",
    "[sr]k_(?:live|test)_\\w{16}",
    "(?:gh[pousr]|github_pat|hf|gsk|npm|r8|lsv2|whsec|twi?)_[\\w+/-]{24}",
    "(?:glpat|xai|pplx|xox[abeprs]|xapp)-[\\w-]{20}",
    "A[KS]IA[A-Z\\d]{16}$",
    "AIza[\\w-]{35}",
    "SG\\.[\\w-]{16,}\\.",
    "eyJ[\\w-]{8,}\\.eyJ",
  ].join("|")})`,
);
const NAMED =
  /(?:\bbearer |(?:(?:api|access|secret|auth|private)[ _-]?(?:key|token)|secret|\b(?:my|your|our) (?:key|token))(?: is:? |\\?["']?\s?[:=]\s?)\\?["'`]?)$/i;
const NAMED_IN_ENVIRONMENT = /[A-Z\d]_(?:KEY|TOKEN)\\?["']?\s?[:=]\s?\\?["']?$/;
/** A name in code has no digits, or none but at its end. */
const looksRandom = (text: string) => /\d[\w+/-]*[a-z]/i.test(text);

export const keys: Finder = {
  pattern: /(?<![\w+/-])[\w+/-][\w+/.-]{14,4000}[\w+/-]={0,2}/g,
  confirm(candidate, before) {
    if ((NAMED.test(before) || NAMED_IN_ENVIRONMENT.test(before)) && looksRandom(candidate)) return [candidate];
    // It may be a step of a path.
    const starts = [0, ...[...candidate.matchAll(/[/.]/g)].map(({ index }) => index + 1)];
    const key = starts.map((start) => candidate.slice(start)).find((rest) => KNOWN.test(rest));
    return key && /[\dA-Z]/.test(key) ? [key] : [];
  },
};
