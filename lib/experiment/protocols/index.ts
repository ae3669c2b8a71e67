import type { Protocol } from "@/lib/experiment/protocol";
import { baseline } from "./baseline";
import { devilsAdvocate } from "./devils-advocate";
import { guarded } from "./guarded";
import { reminder } from "./reminder";
import { sharedArtifact } from "./shared-artifact";
import { solo } from "./solo";
import { structured } from "./structured";

export const PROTOCOLS: Protocol[] = [baseline, reminder, structured, devilsAdvocate, sharedArtifact, solo, guarded];

export function protocolNamed(name: string): Protocol {
  const protocol = PROTOCOLS.find((known) => known.name === name);
  if (!protocol)
    throw new Error(`There is no protocol "${name}". Use ${PROTOCOLS.map((known) => known.name).join(", ")}.`);
  return protocol;
}
