import { greatest } from "d3-array";
import { z } from "zod";
import { groupKeyName } from "@/lib/transcript/grouping";
import { type OutcomeNamer, splitByOutcome } from "./outcome";
import type { Spec } from "./spec";
import type { Summary } from "./summary";
import { AXES, placesOn } from "./turn-counts";
import { classified, flagsOf, splitBy, splitByPartner, toUnit, type Unit } from "./units";

const name = z.string().optional();
const turn = z.coerce.number().int().positive().optional();

/** One number or point in a report, as an address can name it. */
export const reportMarkSchema = z.object({
  label: name,
  group: name,
  level: name,
  role: name,
  model: name,
  partner: name,
  outcome: name,
  axis: z.enum(AXES).optional(),
  from: turn,
  to: turn,
});

export type Mark = z.infer<typeof reportMarkSchema>;

/** The flags that a mark counts, a conversation at a time. It splits as the report did. */
export function flagsBehind<Of extends Summary>(summaries: Of[], spec: Spec, mark: Mark, outcomeOf: OutcomeNamer) {
  const { label = spec.primary, axis = "conversation", from = 1, to = Number.POSITIVE_INFINITY } = mark;
  const steps: [string | undefined, (units: Unit[]) => Map<string, Unit[]>][] = [
    [mark.outcome, (units) => splitByOutcome(units, outcomeOf)],
    [mark.level, (units) => splitBy(units, spec.within)],
    [mark.group, (units) => splitBy(units, spec.by)],
    [mark.role, (units) => splitBy(units, "role")],
    [mark.model, (units) => splitBy(units, "model")],
    [mark.partner, splitByPartner],
  ];
  let units = classified(summaries.map((summary) => toUnit(summary)));
  for (const [value, split] of steps) if (value !== undefined) units = split(units).get(value) ?? [];

  return units.flatMap((unit) => {
    const places = placesOn(axis, unit);
    const isInRange = (place = 0) => from <= place && place <= to;
    const flags = flagsOf(unit, label).filter(({ turn }) => isInRange(places[turn]));
    const best = greatest(flags, ({ score }) => score);
    return best ? [{ summary: unit.summary as Of, best, turns: flags.map(({ turn }) => turn) }] : [];
  });
}

export function describeMark(
  { group, level, role, model, partner, outcome, axis, from, to }: Mark,
  spec: Spec,
): string {
  const parts = {
    [groupKeyName(spec.by)]: spec.by === "none" ? undefined : group,
    [`Within ${groupKeyName(spec.within)}`]: level,
    Role: role,
    Model: model,
    "Partner's model": partner,
    [spec.outcome]: outcome,
    [axis === "own" ? "Own turn" : "Turn"]: from === to ? to : `${from ?? 1} to ${to ?? "the end"}`,
  };
  return Object.entries(parts)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`))
    .join(" · ");
}
