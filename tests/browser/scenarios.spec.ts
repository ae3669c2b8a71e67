import { expect } from "@playwright/test";
import { jsonl } from "../support/conversations";
import { addDataset, expectAccessible, signIn, test, visit } from "./fixtures";

const LOG = {
  agents: [{ name: "Shop", role: "support agent", instructions: "Greet {customer_name}." }],
  turns: [
    { speaker: "Customer", content: "My kettle is broken." },
    { speaker: "Shop", kind: "tool_call", content: "find_order({})" },
    { speaker: "Shop", content: "I will refund it." },
  ],
};

test("a conversation becomes a scenario, which is checked, saved beside a colleague, and restored", async ({
  page,
  team,
}) => {
  await signIn(page, team.owner);
  const datasetId = await addDataset(page, jsonl([LOG]));
  const { rows } = await team.owner.json("GET", `/api/v1/datasets/${datasetId}/conversations`);
  await visit(page, `/datasets/${datasetId}/conversations/${rows[0].id}`);
  await page.getByRole("link", { name: "Make a scenario from this" }).click();
  await expect(page.getByText("The log has no prompt for Customer.")).toBeVisible();
  await expect(page.getByText("1 tool call (find_order)")).toBeVisible();

  const task = page.getByLabel("Task", { exact: true });
  await task.fill("Return a {value}.");
  await expect(task).toHaveAccessibleDescription(/\{value\} is not among the values/);
  await page.getByRole("button", { name: "Add a value" }).click();
  await page.getByLabel("Choice 1", { exact: true }).fill("lamp");
  await page.getByLabel("Prompt", { exact: true }).first().fill("Your {value} is broken.");
  await expect(page.locator("details")).toContainText(["Your lamp is broken.", "Greet {customer_name}."]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save scenario" }).click();
  await expect(page.getByText("Version 1, shown here")).toBeVisible();

  const path = `/api/v1${new URL(page.url()).pathname}`;
  const { scenario } = await team.owner.json("GET", path);
  await team.owner.json("PUT", path, { scenario: { ...scenario, turnLimit: 7 }, basedOn: 1 });
  await page.getByLabel("Turn limit").fill("9");
  await page.goBack();
  await expect(page.getByRole("link", { name: "Make a scenario from this" })).toBeVisible();
  await page.goForward();
  await expect(page.getByLabel("Turn limit")).toHaveValue("9");
  // The page now has version 2, and the kept changes must still count as made to version 1.
  await page.reload();
  await expect(page.getByText("This tab kept the changes")).toBeVisible();
  await page.getByRole("button", { name: "Save scenario" }).click();
  await page.getByRole("button", { name: "Save mine as version 3" }).click();
  await expect(page.getByText("Version 3, shown here")).toBeVisible();
  await page.getByRole("link", { name: "Version 2" }).click();
  await page.getByRole("button", { name: "Restore this version" }).click();
  await expect(page.getByLabel("Turn limit")).toHaveValue("7");

  const file = {
    name: "lamp.yaml",
    mimeType: "text/yaml",
    buffer: Buffer.from(JSON.stringify({ ...scenario, turnLimit: 11 })),
  };
  for (const [choice, name, version] of [
    ["Open it as version 5", scenario.name, 5],
    ["Open it under another name", `${scenario.name}-2`, 1],
  ]) {
    await visit(page, "/scenarios");
    await page.locator("main input[type=file]").setInputFiles(file);
    await page.getByRole("button", { name: choice }).click();
    await expect(page.getByText("This comes from lamp.yaml")).toBeVisible();
    await page.getByRole("button", { name: "Save scenario" }).click();
    await expect(page.getByText(`Version ${version}, shown here`)).toBeVisible();
    expect(await team.owner.json("GET", `/api/v1/scenarios/${name}`)).toMatchObject({
      version,
      scenario: { turnLimit: 11 },
    });
  }

  await page.getByLabel("Turn limit").fill("13");
  await signIn(page, await team.member("Colleague", "editor"));
  await page.reload({ waitUntil: "networkidle" });
  await expect(page.getByLabel("Turn limit")).toHaveValue("11");
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("turnLimit");
});
