import { expect, test } from "vitest";
import { createDataset } from "@/lib/server/datasets/create";
import { createMonitor } from "@/lib/server/monitors/create";
import { newOwner } from "./workspace";

test("a new monitor has a secret", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Live" });
  expect((await createMonitor(owner, id, { label: "echoing", above: 0.1 })).secret).toMatch(/^whsec_/);
});
