/** Raise this with any change to what a vector holds, or to how weights are applied to it. */
export const VECTOR_FORMAT = 1;

/** The parts of `dense`, in order. */
export const BLOCKS = ["meaning", "stance", "voice", "context", "measures", "previous"] as const;
export type Block = (typeof BLOCKS)[number];

export const TERM_BUCKETS = 2 ** 16;

/** All that tuning knows of a turn. Like a score, it rests only on the turn and on what came before. */
export interface TurnVector {
  turn: number;
  /** A hash of the speaker's role, or of its name if it has none. */
  side: number;
  /** The built-in log-odds, with the labels in alphabetical order. */
  odds: Float32Array;
  dense: Int8Array;
  /** Hashes of its words and pairs of words. */
  terms: Uint16Array;
}

/** Where a reading ended, so that it can go on once the conversation has grown. */
export interface Bookmark {
  /** How many turns were read. */
  turns: number;
  /** A SHA-256 of all that their scores rest on. */
  digest: Uint8Array;
  trends: Float64Array;
}

const DIGEST_BYTES = 32;

export interface ConversationVectors {
  /** The length of each block. */
  widths: number[];
  turns: TurnVector[];
  /** Vectors that the first release stored have none. */
  bookmark?: Bookmark;
}

/** Every part starts on a multiple of four bytes, so that unpacking makes views and copies nothing. */
function padded(bytes: number): number {
  return Math.ceil(bytes / 4) * 4;
}

export function packVectors({ widths, turns, bookmark }: ConversationVectors): Uint8Array<ArrayBuffer> {
  const parts = [
    Uint32Array.of(turns.length, turns[0]?.odds.length ?? 0, ...BLOCKS.map((_, block) => widths[block] ?? 0)),
    ...turns.flatMap(({ turn, side, odds, dense, terms }) => [
      Uint32Array.of(turn, side, terms.length),
      odds,
      dense,
      terms,
    ]),
    ...(bookmark ? [Uint32Array.of(bookmark.turns), bookmark.digest, bookmark.trends] : []),
  ];
  const packed = new Uint8Array(parts.reduce((length, part) => length + padded(part.byteLength), 0));
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    packed.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += padded(byteLength);
  }
  return packed;
}

export function unpackVectors(packed: Uint8Array): ConversationVectors {
  // A database driver may hand over a slice of a larger buffer, at any offset.
  const { buffer } = new Uint8Array(packed);
  let offset = 0;
  function take<View extends ArrayBufferView>(
    View: new (buffer: ArrayBuffer, offset: number, length: number) => View,
    length: number,
  ): View {
    const view = new View(buffer, offset, length);
    offset += padded(view.byteLength);
    return view;
  }
  const [count = 0, labels = 0, ...widths] = take(Uint32Array, 2 + BLOCKS.length);
  const width = widths.reduce((sum, each) => sum + each, 0);
  const turns = Array.from({ length: count }, (): TurnVector => {
    const [turn = 0, side = 0, terms = 0] = take(Uint32Array, 3);
    return {
      turn,
      side,
      odds: take(Float32Array, labels),
      dense: take(Int8Array, width),
      terms: take(Uint16Array, terms),
    };
  });
  if (offset === buffer.byteLength) return { widths, turns };
  const [read = 0] = take(Uint32Array, 1);
  const digest = take(Uint8Array, DIGEST_BYTES);
  // A copy, since doubles must start on a multiple of eight.
  return { widths, turns, bookmark: { turns: read, digest, trends: new Float64Array(buffer.slice(offset)) } };
}
