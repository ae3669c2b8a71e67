import { join } from "../builtin/math/vectors";
import type { Observation } from "../builtin/observe";
import { hashPair, hashWord } from "../builtin/text/hash";
import { isPunctuation, type Word } from "../builtin/text/words";
import { BLOCKS, type Block, TERM_BUCKETS, type TurnVector } from "./vector";

const MOST_TERMS = 256;
/** A byte then holds values of up to four times a block's typical one. */
const TYPICAL_BYTE = 32;

/** Words come before pairs, so that a long turn loses its pairs first. */
export function termsOf(words: Word[]): Uint16Array {
  const hashes = words.filter(({ text }) => text === "?" || !isPunctuation(text)).map(({ text }) => hashWord(text));
  const pairs = hashes.map((hash, place) => hashPair(hashes[place - 1] ?? 0, hash));
  const buckets = new Set([...hashes, ...pairs].map((hash) => hash % TERM_BUCKETS));
  return Uint16Array.from([...buckets].slice(0, MOST_TERMS));
}

function normalised(values: Float32Array): Float32Array {
  const typical = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length) || 1;
  return values.map((value) => value / typical);
}

/** Turns what the built-in classifier saw in a turn into a vector. `previous` is the message before it. */
export function describeTurn(
  { scene, features, judgement }: Observation,
  previous: TurnVector | undefined,
  odds: number[],
): { vector: TurnVector; widths: number[] } {
  const { meaning, stance, voice } = judgement.turn;
  const blocks: Record<Block, Float32Array> = {
    meaning: normalised(meaning),
    stance: normalised(stance),
    voice: voice.map((value) => 4 * value),
    context: judgement.hidden.map(Math.asinh),
    measures: Float32Array.from(Object.values(features), (value) => 1.4 * Math.asinh(value)),
    previous: new Float32Array(stance.length),
  };
  const parts = BLOCKS.map((block) => blocks[block]);
  const dense = Int8Array.from(join(parts), (value) => Math.max(-127, Math.min(127, Math.round(TYPICAL_BYTE * value))));
  // The last block is a copy of the previous turn's second.
  if (previous)
    dense.set(previous.dense.subarray(meaning.length, meaning.length + stance.length), dense.length - stance.length);
  const { message, speaker } = scene;
  return {
    vector: {
      turn: message.turn,
      side: hashWord(speaker.side),
      odds: Float32Array.from(odds),
      dense,
      terms: termsOf(message.words),
    },
    widths: parts.map(({ length }) => length),
  };
}
