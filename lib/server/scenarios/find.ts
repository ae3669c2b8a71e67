import { type Scenario, scenarioSchema } from "@/lib/experiment/scenario";
import { readYaml } from "@/lib/experiment/scenario-yaml";
import { shippedScenarios } from "@/lib/experiment/shipped";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { parseStored } from "../db/stored";
import { ServiceError } from "../errors";

export interface FoundScenario {
  /** A shipped scenario's id is its name. */
  id: string;
  name: string;
  shipped: boolean;
  /** Null for a shipped scenario, as are `author` and `savedAt`. */
  version: number | null;
  author: string | null;
  savedAt: Date | null;
  yaml: string;
  scenario: Scenario;
}

/** The workspace's own by name, and then those that come with Turnwise, each in its latest version. */
export async function listScenarios({ workspaceId }: Actor): Promise<FoundScenario[]> {
  const own = await db().$queryRaw<VersionRow[]>`
    SELECT v.* FROM "Scenario" s, LATERAL (
      SELECT * FROM "ScenarioVersion" WHERE "scenarioId" = s.id ORDER BY number DESC LIMIT 1) v
    WHERE s."workspaceId" = ${workspaceId} ORDER BY lower(s.name)`;
  return [...own.map(fromRow), ...[...(await shippedScenarios())].map(([name, yaml]) => fromFile(name, yaml))];
}

/** The latest version, unless one is named. */
export async function findScenario(actor: Actor, nameOrId: string, version?: number): Promise<FoundScenario> {
  const shipped = await shippedScenarios();
  const yaml = shipped.get(nameOrId);
  const own = await db().scenario.findMany({
    where: { workspaceId: actor.workspaceId, OR: [{ id: nameOrId }, { name: nameOrId }] },
    include: { versions: { where: { number: version }, orderBy: { number: "desc" }, take: 1 } },
  });
  const saved = own.find(({ id }) => id === nameOrId) ?? (yaml === undefined ? own[0] : undefined);
  if (saved?.versions[0]) return fromRow(saved.versions[0]);
  if (yaml !== undefined && version === undefined) return fromFile(nameOrId, yaml);
  if (saved || yaml !== undefined) throw new ServiceError("not_found", `That scenario has no version ${version}.`);
  const names = [...shipped.keys()].join(", ");
  throw new ServiceError("not_found", `This workspace has no such scenario. Name a saved one, or one of ${names}.`);
}

/** By id, so that a new scenario with a deleted one's name is not taken for it. */
export async function hasScenario({ workspaceId }: Actor, id: string): Promise<boolean> {
  return (await shippedScenarios()).has(id) || (await db().scenario.count({ where: { workspaceId, id } })) > 0;
}

/** Newest first. A shipped scenario has none. */
export async function listScenarioVersions(actor: Actor, nameOrId: string) {
  const { id } = await findScenario(actor, nameOrId);
  const rows = await db().scenarioVersion.findMany({
    where: { scenarioId: id },
    omit: { yaml: true },
    orderBy: { number: "desc" },
  });
  return rows.map(({ number, author, createdAt, restoredFrom }) => ({
    version: number,
    author,
    savedAt: createdAt,
    restoredFrom,
  }));
}

interface VersionRow {
  scenarioId: string;
  number: number;
  yaml: string;
  author: string;
  createdAt: Date;
}

function fromRow({ scenarioId, number, yaml, author, createdAt }: VersionRow): FoundScenario {
  return { ...fromFile(scenarioId, yaml), shipped: false, version: number, author, savedAt: createdAt };
}

function fromFile(id: string, yaml: string): FoundScenario {
  // Without the checks made on saving, so that a stricter one cannot make a saved scenario unreadable.
  const scenario = parseStored("ScenarioVersion.yaml", scenarioSchema, readYaml(yaml).data);
  return { id, name: scenario.name, shipped: true, version: null, author: null, savedAt: null, yaml, scenario };
}
