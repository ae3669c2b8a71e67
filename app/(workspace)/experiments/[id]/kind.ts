import type { ReactNode } from "react";
import type { Person } from "@/lib/server/access/actor";
import type { ExperimentDetail } from "@/lib/server/experiments/get";

export interface AnswerProps {
  actor: Person;
  experiment: ExperimentDetail;
  query: Record<string, string | undefined>;
}

export interface KindPage {
  /** What stands under the common head. It is drawn in every state, and gives no verdict before `done`. */
  Answer: (props: AnswerProps) => Promise<ReactNode>;
  /** The address of the form that made it, with the same choices. */
  againPath?: (experiment: ExperimentDetail, actor: Person) => string | undefined | Promise<string | undefined>;
}
