import { type Counted, clusteredShare } from "@/lib/stats/clusters";
import type { Estimate } from "@/lib/stats/intervals";
import { AGENT_KEYS, METADATA_PREFIX } from "@/lib/transcript/grouping";
import { NO_LANE } from "@/lib/transcript/lanes";
import { metadataGroup, NO_VALUE } from "@/lib/transcript/metadata";
import { type Summary, sizeOf } from "./summary";

/** A conversation as it counts in one group: by the turns of all its agents, or of those with one role or model. */
export interface Unit {
  summary: Summary;
  /** Places in `summary.agents`. */
  speakers: number[];
  /** Units of one cluster are not independent. */
  cluster?: string;
  /** How many clusters a kind's conversations make: one each, unless they share a scenario. */
  copies: number;
}

function speakersOf({ lanes }: Summary): number[] {
  const speakers: number[] = [];
  for (const lane of lanes) if (lane !== NO_LANE && !speakers.includes(lane)) speakers.push(lane);
  return speakers;
}

export function toUnit(summary: Summary, scenario?: string): Unit {
  const copies = scenario === undefined ? sizeOf(summary) : 1;
  return { summary, speakers: speakersOf(summary), cluster: scenario, copies };
}

export function nameOf({ agents }: Summary, speaker: number, key: "role" | "model"): string {
  return agents[speaker]?.[key] ?? NO_VALUE;
}

export function inOrderOfName<Value>(byName: Map<string, Value>): Map<string, Value> {
  return new Map([...byName].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true })));
}

/** The groups that a key makes, by name. Under "role" or "model", one conversation can be in several. */
export function splitBy(units: Unit[], key: string): Map<string, Unit[]> {
  const byName = new Map<string, Unit[]>();
  const groupOf = AGENT_KEYS.includes(key) ? undefined : grouper(key);
  for (const unit of units) {
    if (groupOf) append(byName, groupOf(unit.summary), unit);
    else
      for (const [name, speakers] of speakersBy(unit, key as "role" | "model"))
        append(byName, name, withSpeakers(unit, speakers));
  }
  return inOrderOfName(byName);
}

function speakersBy({ summary, speakers }: Unit, key: "role" | "model"): [name: string, speakers: number[]][] {
  const names = speakers.map((speaker) => nameOf(summary, speaker, key));
  return names
    .filter((name, place) => names.indexOf(name) === place)
    .map((name) => [name, speakers.filter((_, place) => names[place] === name)]);
}

function withSpeakers({ summary, cluster, copies }: Unit, speakers: number[]): Unit {
  return { summary, speakers, cluster, copies };
}

/** Names the group of a conversation, under a key that is not about single agents. */
export function grouper(key: string): (summary: Summary) => string {
  if (key === "none") return () => "All";
  if (key === "dataset") return ({ dataset }) => dataset;
  if (key === "models")
    return ({ agents }) => [...new Set(agents.flatMap(({ model }) => model ?? []))].sort().join(" + ") || NO_VALUE;
  const name = key.slice(METADATA_PREFIX.length);
  return ({ metadata }) => metadataGroup(metadata, name);
}

/** Each unit under every model that one of its speakers talked to. */
export function splitByPartner(units: Unit[]): Map<string, Unit[]> {
  const byModel = new Map<string, Unit[]>();
  for (const unit of units) {
    for (const [model, partners] of speakersBy(toUnit(unit.summary), "model")) {
      const speakers = unit.speakers.filter((speaker) => partners.some((partner) => partner !== speaker));
      if (speakers.length > 0) append(byModel, model, withSpeakers(unit, speakers));
    }
  }
  return byModel;
}

function append(groups: Map<string, Unit[]>, name: string, unit: Unit): void {
  if (!groups.get(name)?.push(unit)) groups.set(name, [unit]);
}

export function classified(units: Unit[]): Unit[] {
  const isClassified = ({ summary }: Unit) => summary.state === "classified";
  return units.every(isClassified) ? units : units.filter(isClassified);
}

/** The items, such as flags or rulings, that concern a label on the unit's own turns. */
export function within<Item extends { turn: number; label: string }>(
  { summary, speakers }: Unit,
  items: Item[],
  label: string,
): Item[] {
  if (items.length === 0) return items;
  return items.filter((item) => item.label === label && speakers.includes(summary.lanes[item.turn] ?? NO_LANE));
}

export function flagsOf(unit: Unit, label: string): Summary["flags"] {
  return within(unit, unit.summary.flags, label);
}

export function firstFlagOf({ summary, speakers }: Unit, label: string): Summary["flags"][number] | undefined {
  for (const flag of summary.flags)
    if (flag.label === label && speakers.includes(summary.lanes[flag.turn] ?? NO_LANE)) return flag;
  return undefined;
}

/** A count in each of the unit's conversations. */
export function countOf({ summary, cluster, copies }: Unit, hits: number, total = 1): Counted {
  const inCluster = sizeOf(summary) / copies;
  return { cluster, hits: hits * inCluster, total: total * inCluster, copies };
}

export function counted(units: Unit[], label: string): Counted[] {
  return units.map((unit) => countOf(unit, firstFlagOf(unit, label) ? 1 : 0));
}

export interface Rate {
  conversations: number;
  flagged: number;
  rate: Estimate | null;
}

export function rateOf(units: Unit[], label: string): Rate {
  return rateFrom(counted(classified(units), label));
}

export function rateFrom(counts: Counted[]): Rate {
  const { hits, total, share } = clusteredShare(counts);
  return { conversations: total, flagged: hits, rate: total > 0 ? share() : null };
}
