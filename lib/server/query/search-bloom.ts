import { sum } from "d3-array";
import { isPassedOver, plainCharacter, withoutLinkEnds } from "@/lib/search-words";

// A search bloom is a Bloom filter of the pieces of two and three characters in a few turns. A search reads only the turns
// whose bloom has all of its own pieces. GIN indexes would do that too, but slow an import to some 500 turns a second.
// Blooms are stored, so a change to `fold` or `forEachPiece` needs a migration that sets them to '\xff', for a worker to rebuild.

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
  const probes = new Set<number>();
  forEachPiece(words, (hash) => probes.add(hash));
  return [...probes].slice(0, MOST_PROBES);
}

export function bitsOf(texts: string[]): Buffer {
  const bits = Buffer.alloc(
    FEWEST_BYTES + Math.ceil(sum(texts, (text) => Buffer.byteLength(text)) / TEXT_BYTES_A_BYTE),
  );
  const size = bits.length * 8;
  // A search may find a link's address, or read across it.
  for (const text of new Set([...texts, ...texts.map(withoutLinkEnds)])) {
    forEachPiece(text, (hash) => {
      const place = hash % size;
      bits[place >> 3] = (bits[place >> 3] ?? 0) | (1 << (place & 7));
    });
  }
  return bits;
}

const mix = (hash: number) => Math.imul(hash ^ (hash >>> 15), 0x297a2d39) >>> 2;

function forEachPiece(raw: string, visit: (hash: number) => void): void {
  const text = raw.normalize("NFC");
  for (let index = 0, first = 0, second = 0; index < text.length; index++) {
    const third = folded[text.charCodeAt(index)] ?? PASSED_OVER;
    if (third === PASSED_OVER) continue;
    const pair = Math.imul((second << 16) | third, 0x2c1b3c6d);
    if (second) visit(mix(pair));
    if (first) visit(mix(pair ^ Math.imul(first + 1, 0x85ebca6b)));
    first = second;
    second = third;
  }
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
