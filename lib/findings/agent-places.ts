import { FEWEST_CLUSTERS } from "@/lib/stats/clusters";
import type { Case, Speaker } from "./case";
import { commonest, type Place, placesByValue } from "./place";
import type { Scenarios } from "./scenarios";

const MOST_ROLES = 8;

/** An agent with no role is known by its name. */
export const partOf = ({ role, name }: Speaker) => role || name;

const counted = ({ speakers }: Case) => speakers.filter(({ ignored }) => !ignored);
const modelsOf = (speakers: Speaker[]) => [...new Set(speakers.flatMap(({ model }) => model || []))];

export function partFilter(cases: Case[], part: string): Place["filter"] {
  return cases.some(({ speakers }) => speakers.some(({ role }) => role === part)) ? { role: part } : { agent: part };
}

/** Models are compared in one role, since a model that only ever plays the customer would else be blamed for the role. */
export function modelPlaces(cases: Case[], scenarios: Scenarios): Place[] {
  const across = (part?: string) => {
    const units = cases.flatMap((each, at) => {
      const own = counted(each).filter((speaker) => speaker.model && (!part || partOf(speaker) === part));
      const [value, second] = modelsOf(own);
      return value && !second
        ? [{ at, agents: own.map(({ place }) => place), block: scenarios.of[at] ?? at, value }]
        : [];
    });
    const filter = part ? partFilter(cases, part) : {};
    return placesByValue({ kind: "model", unit: "conversation", key: part }, units, (model) => ({ ...filter, model }));
  };
  if (cases.every((each) => modelsOf(counted(each)).length <= 1)) return across();
  const parts = cases.flatMap((each) => [...new Set(counted(each).map(partOf))]);
  const peers = seats(
    cases,
    scenarios,
    ({ model }) => model,
    ({ role }) => role ?? "",
  );
  return [
    ...commonest(parts, MOST_ROLES).flatMap(across),
    ...placesByValue({ kind: "model", unit: "agent" }, peers, (model) => ({ model })),
  ];
}

export function rolePlaces(cases: Case[], scenarios: Scenarios): Place[] {
  const units = seats(cases, scenarios, partOf, () => "");
  return placesByValue({ kind: "role", unit: "agent" }, units, (part) => partFilter(cases, part));
}

/** Agents to compare with their peers in the same conversation. Of many scenarios, each gives only its first run. */
function seats(
  cases: Case[],
  scenarios: Scenarios,
  read: (speaker: Speaker) => string | undefined,
  peerGroup: (speaker: Speaker) => string,
) {
  const firstOnly = new Set(scenarios.of).size >= FEWEST_CLUSTERS;
  return cases.flatMap((each, at) => {
    if (firstOnly && scenarios.of[at] !== at) return [];
    const units = counted(each).flatMap((speaker) => {
      const value = read(speaker);
      return value ? [{ at, agents: [speaker.place], block: `${at} ${peerGroup(speaker)}`, value }] : [];
    });
    return units.filter((unit) => units.some(({ block, value }) => block === unit.block && value !== unit.value));
  });
}
