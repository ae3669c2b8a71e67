/** One kind of value to mask. */
export interface Finder {
  /** What may be one. It is global, and its repeats are bounded, so that a long text takes linear time. */
  pattern: RegExp;
  /** The parts of a candidate that are, in order. `before` ends with what precedes it, which may be its field's name. */
  confirm(candidate: string, before: string): string[];
}
