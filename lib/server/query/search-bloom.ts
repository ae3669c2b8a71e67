import { sum } from "d3-array";
import { isPassedOver, plainCharacter, withoutLinkEnds } from "@/lib/search-words";

// A search bloom is a Bloom filter of the pieces of two and three characters in a few turns. A search reads only the turns
// whose bloom has all of its own pieces. GIN indexes would do that too, but slow an import to some 500 turns a second.
// Blooms are stored, so a change to `fold` or the hashes needs a migration that sets them to '\xff', for a worker to rebuild.

const SPAN_CHARACTERS = 2500;
const TEXT_BYTES_A_BYTE = 4;
const FEWEST_BYTES = 8;
const MOST_PROBES = 48;
const PASSED_OVER = 0;

export interface Bloom {
  firstTurn: number;
  lastTurn: number;
  bits: Buffer;
}

export function bloomsOf(texts: string[]): Bloom[] {
  const blooms: Bloom[] = [];
  let [firstTurn, length] = [0, 0];
  texts.forEach((text, lastTurn) => {
    length += text.length;
    if (length < SPAN_CHARACTERS && lastTurn < texts.length - 1) return;
    blooms.push({ firstTurn, lastTurn, bits: bitsOf(texts.slice(firstTurn, lastTurn + 1)) });
    [firstTurn, length] = [lastTurn + 1, 0];
  });
  return blooms;
}

/** The hashes to look for. Each names the bit at its remainder by a bloom's length in bits. */
export function probesFor(words: string): number[] {
  return [...new Set(piecesOf(words))].slice(0, MOST_PROBES);
}

export function bitsOf(texts: string[]): Buffer {
  const bits = Buffer.alloc(
    FEWEST_BYTES + Math.ceil(sum(texts, (text) => Buffer.byteLength(text)) / TEXT_BYTES_A_BYTE),
  );
  for (const text of texts) {
    setBits(bits, text);
    // A search may find a link's address, or read across it.
    if (text.includes("](")) setBits(bits, withoutLinkEnds(text));
  }
  return bits;
}

const mix = (hash: number) => Math.imul(hash ^ (hash >>> 15), 0x297a2d39) >>> 2;
const pairOf = (second: number, third: number) => Math.imul((second << 16) | third, 0x2c1b3c6d);
const tripleOf = (first: number, pair: number) => pair ^ Math.imul(first + 1, 0x85ebca6b | 0);

function piecesOf(raw: string): number[] {
  const units = raw
    .normalize("NFC")
    .split("")
    .map((unit) => folded[unit.charCodeAt(0)] as number)
    .filter((unit) => unit !== PASSED_OVER);
  return units.flatMap((third, place) => {
    const [first, second] = [units[place - 2], units[place - 1]];
    if (!second) return [];
    const pair = pairOf(second, third);
    return first ? [mix(pair), mix(tripleOf(first, pair))] : [mix(pair)];
  });
}

/** Sets the bit of each of `piecesOf(raw)`. Every imported character passes through here, so it makes no list. */
function setBits(bits: Uint8Array, raw: string): void {
  const text = raw.normalize("NFC");
  const size = (bits.length * 8) | 0;
  for (let index = 0, first = 0, second = 0; index < text.length; index++) {
    const third = folded[text.charCodeAt(index)] as number;
    if (third === PASSED_OVER) continue;
    const pair = pairOf(second, third);
    if (second) setBit(bits, mix(pair) % size);
    if (first) setBit(bits, mix(tripleOf(first, pair)) % size);
    first = second;
    second = third;
  }
}

function setBit(bits: Uint8Array, place: number): void {
  (bits[place >> 3] as number) |= 1 << (place & 7);
}

/**
 * Makes alike all that `searchPattern` takes for one character.
 * The cases of a letter that is a surrogate pair differ in its second half, so that half is ignored.
 */
function fold(unit: number): number {
  if (unit >= 0xdc00 && unit <= 0xdfff) return 0xdc00;
  const character = String.fromCharCode(unit);
  return isPassedOver(character) ? PASSED_OVER : plainCharacter(character).charCodeAt(0);
}

const folded = Uint16Array.from({ length: 0x10000 }, (_, unit) => fold(unit));
