import { buildReport } from "@/lib/report/build";
import { Census } from "@/lib/report/census";
import { resolveSpec } from "@/lib/report/resolve";

let made = 0;

/** A conversation of one turn, as a report sees it. */
export function summary(variant, isFlagged, { label = "echoing", scenario, model, score = 0.9, ...rest } = {}) {
  return {
    id: String(made++),
    dataset: "",
    state: "classified",
    metadata: { variant, scenario },
    agents: [{ role: "customer", model }],
    lanes: [0],
    unscoredTurns: [],
    flags: isFlagged ? [{ turn: 0, label, score }] : [],
    panel: null,
    rulings: [],
    audits: {},
    ...rest,
  };
}

export function group(variant, flagged, total, options) {
  return Array.from({ length: total }, (_, place) => summary(variant, place < flagged, options));
}

export function reportOf(
  summaries,
  { by = "meta.variant", labels = ["echoing"], scenario = "scenario", choices = {}, ...provenance } = {},
) {
  const keys = { by, within: "none", scenario, outcome: "", filters: {} };
  const { spec } = resolveSpec(choices, keys, labels, summaries);
  return buildReport(new Census(by).add(summaries), spec, {
    kind: "classifier",
    sources: [],
    comparable: true,
    unfinished: [],
    ...provenance,
  });
}
