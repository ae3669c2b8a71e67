import { parseScenario } from "@/lib/experiment/scenario";
import { writeYaml } from "@/lib/experiment/scenario-yaml";
import { shippedScenarios } from "@/lib/experiment/shipped";
import { storable } from "@/lib/storable";
import { type Actor, requireRole } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db, type Transaction } from "../db/client";
import { asInvalid, notFound, ServiceError } from "../errors";
import { newId } from "../ids";
import { findScenario } from "./find";

/** YAML or JSON text, or what that text would hold. */
type Written = string | object;

const LONGEST_NAME = 200;

export async function createScenario(actor: Actor, { scenario }: { scenario: Written }) {
  requireRole(actor, "editor");
  const { name, yaml } = await accept(scenario);
  const id = newId();
  await inTurn(actor, async (tx) => {
    await requireFreeName(tx, actor, name, id);
    const versions = { create: { number: 1, yaml, author: actor.name } };
    await tx.scenario.create({ data: { id, workspaceId: actor.workspaceId, name, versions } });
  });
  return { id, version: 1 };
}

/** `basedOn` is the latest version that the editor has seen. */
export async function saveScenario(actor: Actor, nameOrId: string, change: { scenario: Written; basedOn: number }) {
  const { id, yaml } = await findOwn(actor, nameOrId);
  return addVersion(actor, id, change.basedOn, await accept(change.scenario, yaml));
}

export async function restoreScenario(actor: Actor, nameOrId: string, change: { version: number; basedOn: number }) {
  const { id, name, yaml } = await findOwn(actor, nameOrId, change.version);
  return addVersion(actor, id, change.basedOn, { name, yaml, restoredFrom: change.version });
}

export async function deleteScenario(actor: Actor, nameOrId: string): Promise<void> {
  const { id, name } = await findOwn(actor, nameOrId);
  await inTurn(actor, (tx) =>
    recordDeletion(actor, tx, "scenario.deleted", { id, name }, tx.scenario.deleteMany({ where: { id } })),
  );
}

async function findOwn(actor: Actor, nameOrId: string, version?: number) {
  requireRole(actor, "editor");
  const found = await findScenario(actor, nameOrId, version);
  if (found.shipped)
    throw new ServiceError("conflict", `${found.name} comes with Turnwise, and cannot be changed. Make a copy of it.`);
  return found;
}

async function accept(written: Written, earlier?: string) {
  const yaml = storable(typeof written === "string" ? written : writeYaml(written, earlier));
  const name = storable(asInvalid(() => parseScenario(yaml)).name);
  if (name.length > LONGEST_NAME) throw new ServiceError("invalid", `name: Use at most ${LONGEST_NAME} characters.`);
  if ((await shippedScenarios()).has(name))
    throw new ServiceError("conflict", `A scenario called “${name}” comes with Turnwise. Choose another name.`);
  return { name, yaml };
}

function addVersion(
  actor: Actor,
  id: string,
  basedOn: number,
  next: { name: string; yaml: string; restoredFrom?: number },
) {
  const { name, ...content } = next;
  return inTurn(actor, async (tx) => {
    const latest = await tx.scenarioVersion.findFirst({ where: { scenarioId: id }, orderBy: { number: "desc" } });
    if (!latest) throw notFound("scenario");
    if (latest.yaml === content.yaml) return { id, version: latest.number };
    if (latest.number !== basedOn) {
      const message = `${latest.author} has saved version ${latest.number}, and you began from version ${basedOn}. Nothing was saved.`;
      throw new ServiceError("conflict", message);
    }
    await requireFreeName(tx, actor, name, id);
    const versions = { create: { ...content, number: basedOn + 1, author: actor.name } };
    await tx.scenario.update({ where: { id }, data: { name, versions } });
    return { id, version: basedOn + 1 };
  });
}

/** One at a time in a workspace, so that two people cannot take one name or one version's number. */
function inTurn<Result>(actor: Actor, work: (tx: Transaction) => Promise<Result>) {
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Workspace" WHERE id = ${actor.workspaceId} FOR NO KEY UPDATE`;
    return work(tx);
  });
}

async function requireFreeName(tx: Transaction, { workspaceId }: Actor, name: string, id: string): Promise<void> {
  if (await tx.scenario.count({ where: { workspaceId, name, id: { not: id } } })) {
    const message = `This workspace already has a scenario called “${name}”. Edit that one, or choose another name.`;
    throw new ServiceError("conflict", message);
  }
}
