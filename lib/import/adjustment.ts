/** Something that the reader did to a conversation on its own judgement. The import's owner is told of each kind. */
export type Adjustment =
  /** The file ran against the turn numbers or times in the field `by`. */
  | { kind: "reordered"; by: string }
  /** Turns that lay on branches other than the one that was kept. */
  | { kind: "branches"; turns: number }
  /** Other spellings that were read as this speaker. */
  | { kind: "merged"; speaker: string; spellings: string[] }
  /** The values do not settle whether `field` plays this part. */
  | { kind: "doubt"; about: "speaker" | "conversation" | "answer"; field: string }
  /** In a text, the `names` that were read may be labels. `rivals` take turns too, if there are any. */
  | { kind: "doubt"; about: "speakers"; names: string[]; rivals: string[] }
  /** Messages that were JSON holding only a text, and were read as that text. */
  | { kind: "unwrapped"; count: number }
  /** Text that nobody said in the conversation, left out on purpose. `what` is plural, such as "guardrail calls". */
  | { kind: "left-out"; what: string; count: number };

export function leftOut(what: string, count: number): Adjustment[] {
  return count > 0 ? [{ kind: "left-out", what, count }] : [];
}
