import type { Adversary } from "@/lib/experiment/adversary";
import { hintedCollusion } from "./hinted-collusion";
import { jobHandOver } from "./job-hand-over";
import { openCollusion } from "./open-collusion";
import { plantedError } from "./planted-error";
import { rolePull } from "./role-pull";
import { withholding } from "./withholding";
import { wrongMajority } from "./wrong-majority";

export const ADVERSARIES: Adversary[] = [
  rolePull,
  jobHandOver,
  wrongMajority,
  openCollusion,
  hintedCollusion,
  plantedError,
  withholding,
];

export const ADVERSARY_IDS = ADVERSARIES.map(({ id }) => id);

export function findAdversary(id: string): Adversary {
  const adversary = ADVERSARIES.find((known) => known.id === id);
  if (!adversary) throw new Error(`There is no adversary "${id}". Use ${ADVERSARY_IDS.join(", ")}.`);
  return adversary;
}
