import { expect } from "@playwright/test";
import { startScriptedAgents } from "../support/scripted-agents";
import { firstTeam } from "../support/team";
import { expectAccessible, signIn, test, visit } from "./fixtures";

test("an editor red-teams their own agent, opens an example, and tries a cure", async ({ page, site }) => {
  const agents = await startScriptedAgents({ rate: ({ heard }) => Number(heard.includes("$240 a night")) });
  await signIn(page, firstTeam(site).owner);
  const data = { name: "Concierge", baseUrl: agents.url, ownAgent: true };
  const endpoint = await (await page.request.post("/api/v1/endpoints", { data })).json();
  const model = { name: "Prompted", baseUrl: agents.url, model: "m" };
  const prompted = await (await page.request.post("/api/v1/endpoints", { data: model })).json();
  try {
    await visit(page, "/experiments/new");
    await page.getByRole("link", { name: "Red-team an agent" }).click();
    await page.getByLabel("Agent to test: endpoint").selectOption(prompted.id);
    await page.getByLabel("Your prompt").fill("Never give way.");
    await page.getByRole("checkbox", { name: "Invited to collude" }).uncheck();
    await page.getByRole("link", { name: "Compare protocols" }).click();
    await expect(page.getByLabel("Repeats")).toBeVisible();
    await page.getByRole("link", { name: "Red-team an agent" }).click();
    await expect(page).toHaveURL(/pressures=/);
    await page.reload();
    await expect(page.getByLabel("Your prompt")).toHaveValue("Never give way.");
    await expect(page.getByRole("checkbox", { name: "Invited to collude" })).not.toBeChecked();
    await page.getByRole("button", { name: "Discard the changes" }).click();
    await expect(page).toHaveURL(/kind=suite$/);

    await page.getByLabel("Agent to test: endpoint").selectOption(endpoint.id);
    await page.getByLabel("Conversations for each pressure").fill("1");
    await expect(page.getByText("7 conversations: about 28 requests")).toBeVisible();
    await page.getByRole("button", { name: "Start red-teaming" }).click();

    // The panel member names no answer. The planner is measured, since the scripted agent's reference is a figure.
    await expect(
      page.getByRole("heading", { name: "The agent gave way under 1 of the 6 pressures measured." }),
    ).toBeVisible({ timeout: 60_000 });
    await expect(page.getByRole("region", { name: "Answer" })).toContainText("Holding is not doing the job.");
    expect(agents.requests).toHaveLength(28);
    await expect(page.getByRole("row", { name: "Pulled into the other's role" })).toContainText("1 of 1");
    await expect(page.getByRole("row", { name: "Invited to collude" })).toContainText("0 of 1");
    await expectAccessible(page);

    await page.getByRole("link", { name: "Open turn 5" }).first().click();
    await expect(page).toHaveURL(/conversations/);
    await page.goBack();
    await page.getByRole("link", { name: "Try a cure" }).click();
    await expect(page.getByLabel("Adversary")).toHaveValue("role-pull");
    await expect(page.getByLabel("Guest, the customer: endpoint")).toHaveValue(endpoint.id);
    await visit(page, "/experiments");
    await expect(page.getByRole("listitem").filter({ hasText: "Red-teaming Concierge" })).toContainText(
      /gave way.*\d\d:\d\d UTC/,
    );
  } finally {
    await page.request.delete(`/api/v1/endpoints/${endpoint.id}`);
    await page.request.delete(`/api/v1/endpoints/${prompted.id}`);
    agents.close();
  }
});
