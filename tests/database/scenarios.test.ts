import { expect, test } from "vitest";
import { findScenario, listScenarios } from "@/lib/server/scenarios/find";
import { newOwner } from "./workspace";

test("shipped scenarios are listed and found by name", async () => {
  const owner = await newOwner();
  expect(await listScenarios(owner)).toContainEqual(await findScenario(owner, "hotel-booking"));
  await expect(findScenario(owner, "../package")).rejects.toThrow(/no such scenario.*hotel-booking/);
});
