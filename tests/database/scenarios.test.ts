import { expect, test } from "vitest";
import { parse } from "yaml";
import { db } from "@/lib/server/db/client";
import { draftCopy, draftFromConversation } from "@/lib/server/scenarios/drafts";
import { findScenario, listScenarios, listScenarioVersions } from "@/lib/server/scenarios/find";
import { createScenario, deleteScenario, restoreScenario, saveScenario } from "@/lib/server/scenarios/save";
import { echoingBooking, many } from "../support/conversations";
import { readAll, startAudit } from "./audit-support";
import { datasetFlagged, newMember, newOwner } from "./workspace";

async function ownCopy() {
  const owner = await newOwner();
  const yaml = `# Ours\r\n${(await draftCopy(owner, "hotel-booking")).yaml}`;
  const { id } = await createScenario(owner, { scenario: yaml });
  const lasting = (turnLimit) => ({ ...parse(yaml), turnLimit });
  return { owner, id, yaml, lasting };
}

test("a shipped scenario can be found and copied, and never changed", async () => {
  const { owner, id, yaml } = await ownCopy();
  const shipped = await findScenario(owner, "hotel-booking");
  expect(await listScenarios(owner)).toEqual(expect.arrayContaining([shipped, await findScenario(owner, id)]));
  expect(await findScenario(owner, "hotel-booking-copy")).toMatchObject({ id, yaml, version: 1, shipped: false });
  expect(parse((await draftCopy(owner, "hotel-booking")).yaml).name).toBe("hotel-booking-copy-2");
  await expect(saveScenario(owner, "hotel-booking", { scenario: yaml, basedOn: 1 })).rejects.toThrow(/Make a copy/);
  await expect(createScenario(owner, { scenario: shipped.yaml })).rejects.toThrow(/comes with Turnwise/);
  await expect(createScenario(owner, { scenario: yaml })).rejects.toThrow(/already has/);
  await expect(findScenario(await newOwner(), id)).rejects.toThrow(/no such scenario.*hotel-booking/);
});

test("each change is a version that can be read and restored, and comments outlive it", async () => {
  const { owner, id, yaml, lasting } = await ownCopy();
  expect(await saveScenario(owner, id, { scenario: parse(yaml), basedOn: 1 })).toEqual({ id, version: 1 });
  await saveScenario(owner, id, { scenario: { ...lasting(5), name: "renamed" }, basedOn: 1 });
  expect((await findScenario(owner, "renamed")).yaml).toMatch(/^# Ours\n.*turnLimit: 5\n/s);
  await expect(saveScenario(owner, id, { scenario: lasting("x"), basedOn: 2 })).rejects.toThrow(/Line \d+, turnLimit/);

  await restoreScenario(owner, id, { version: 1, basedOn: 2 });
  expect(await findScenario(owner, "hotel-booking-copy")).toMatchObject({ version: 3, yaml });
  expect((await findScenario(owner, id, 2)).scenario.turnLimit).toBe(5);
  expect(await listScenarioVersions(owner, id)).toMatchObject([{ restoredFrom: 1 }, { version: 2 }, { version: 1 }]);
  await expect(findScenario(owner, id, 4)).rejects.toThrow(/no version 4/);
  await deleteScenario(owner, id);
  await expect(findScenario(owner, id, 1)).rejects.toThrow(/no such scenario/);
});

test("of two editors who began from one version, the second is told and nothing of theirs is saved", async () => {
  const { owner, id, lasting } = await ownCopy();
  const editors = [owner, await newMember(owner.workspaceId, "editor")];
  const outcomes = await Promise.allSettled(
    editors.map((editor, place) => saveScenario(editor, id, { scenario: lasting(place + 1), basedOn: 1 })),
  );
  const first = outcomes.findIndex(({ status }) => status === "fulfilled");
  expect(outcomes[1 - first].reason.message).toContain(`${editors[first].name} has saved version 2`);
  expect(await findScenario(owner, id)).toMatchObject({ version: 2, scenario: { turnLimit: first + 1 } });
  await expect(restoreScenario(owner, id, { version: 1, basedOn: 1 })).rejects.toThrow(/has saved version 2/);
});

test("a conversation under audit gives its reader no scenario, and gives nobody its hidden prompts", async () => {
  const owner = await newOwner();
  const reader = await newMember(owner.workspaceId, "editor");
  const records = many(4, echoingBooking, "c", { variant: "a", task: "Secret task." }).map((record) => ({
    ...record,
    agents: [{ name: record.turns[0].speaker, instructions: "Secret prompt." }],
  }));
  const datasetId = await datasetFlagged(owner, records);
  const auditId = await startAudit(owner, datasetId, [reader], { hidePrompts: true, size: 4 });
  const { conversationId } = await db().auditItem.findFirstOrThrow({ where: { auditId } });

  await expect(draftFromConversation(reader, datasetId, conversationId)).rejects.toThrow(/no such conversation/);
  const hidden = await draftFromConversation(owner, datasetId, conversationId);
  expect(hidden.promptsHidden).toBe(true);
  expect(JSON.stringify(hidden)).not.toContain("Secret");

  await readAll(reader, auditId);
  expect(parse((await draftFromConversation(reader, datasetId, conversationId)).yaml)).toMatchObject({
    task: "Secret task.",
    agents: [{ prompt: "Secret prompt." }, { prompt: "" }],
  });
});
