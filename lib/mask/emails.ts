import type { Finder } from "./finder";

// Only scripts that put spaces between words, or the sentence around an address would go with it.
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}`;
const PART = String.raw`${LETTER}\d_`;
/** As in icon@2x.png. */
const PICTURE = /\.(png|jpe?g|gif|svg|webp)$/i;
/** As in git@github.com:team/app.git. */
const GIT_REMOTE = /^git@(?:github|gitlab|bitbucket)\./;

export const emails: Finder = {
  pattern: new RegExp(
    String.raw`(?<![${PART}])[${PART}](?:[${PART}.+-]|'(?=[${LETTER}])){0,63}(?:@|%40)(?:[${PART}-]{1,63}\.){1,8}[${LETTER}]{2,24}`,
    "gu",
  ),
  confirm: (candidate) => (PICTURE.test(candidate) || GIT_REMOTE.test(candidate) ? [] : [candidate]),
};
