import { inCatalogueOrder, labelName } from "@/lib/labels/catalogue";
import type { Evidence } from "./case";
import { describeConcentration, nearlyAll } from "./concentration";
import { describeRate } from "./rate";
import { search } from "./search";
import { castOf, whoIsFlagged } from "./who";

export type Survey = ReturnType<typeof survey>;

/** All that can be said of each flagged label. It is the slow part, and does not depend on the label in focus. */
export function survey(evidence: Evidence, nameOf: (label: string) => string = labelName) {
  const { cases, classified, flagged } = evidence;
  const ids = inCatalogueOrder(Object.keys(flagged)).filter((label) => flagged[label]);
  const { found, ...searched } = search(cases, ids);
  const cast = castOf(cases);
  const labels = ids.map((label) => {
    const who = whoIsFlagged(cases, cast, label);
    // The rate's sentence may already say who it is.
    const own = found.filter((each) => each.label === label && !(who.name && each.place.kind === "role"));
    const inSample = cases.filter(({ flags }) => flags.some((flag) => flag.label === label)).length;
    return {
      rate: describeRate(evidence, label, nameOf(label), who),
      coda: own.map((each) => nearlyAll(each, inSample, cases.length < classified)).find(Boolean),
      concentrations: own.map((each) => describeConcentration(each, cast, nameOf(label))),
    };
  });
  return { ...searched, labels, classified, read: cases.length };
}
