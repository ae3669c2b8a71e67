import type { ClassifierInput, TurnResult } from "@/lib/classify/contract";
import type { Tuned } from "@/lib/classify/tuned/file";
import type { Base } from "../vectors/bases";

// What the web app and the guard's process say to each other.

/** A tuned classifier is large, so it is sent only once the guard has said that it lacks it. */
export type Choice = { base: Base } | { versionId: string; tuned?: Tuned };

export interface Question {
  conversation: ClassifierInput;
  choice: Choice;
}

export type Answer =
  | { type: "result"; result: TurnResult; classifier: { id: string; version: string } }
  | { type: "lacks classifier" }
  | { type: "cannot use classifier"; reason: string }
  | { type: "failed"; reason: string };

export interface Numbered<Content> {
  number: number;
  content: Content;
}
