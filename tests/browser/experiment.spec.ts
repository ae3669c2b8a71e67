import { expect } from "@playwright/test";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { startScriptedAgents } from "../support/scripted-agents";
import { firstTeam } from "../support/team";
import { addDataset, expectAccessible, signIn, test, visit } from "./fixtures";

test("an editor goes from a failure to a cure's answer, past a cap, and can run it again", async ({ page, site }) => {
  const agents = await startScriptedAgents({
    rate: ({ speaker, protocol }) => Number(speaker === "Guest" && protocol === "baseline"),
  });
  await signIn(page, firstTeam(site).owner);
  const data = { name: "Scripted", baseUrl: agents.url, model: "scripted", prices: { input: 1, output: 4 } };
  const endpoint = await (await page.request.post("/api/v1/endpoints", { data })).json();
  try {
    await visit(page, `/datasets/${await addDataset(page, jsonl(many(3, echoingBooking)))}`);
    await page.getByRole("link", { name: "Try structured replies" }).click();
    await expect(page.getByRole("checkbox", { name: "Structured replies" })).toBeChecked();
    await expect(page.getByRole("checkbox", { name: "One agent alone" })).toBeDisabled();
    await page.getByLabel("Model: endpoint").selectOption({ label: "Scripted" });
    await page.getByLabel("Cap in dollars").pressSequentially("0.05");
    await expect(page.getByLabel("Cap in dollars")).toHaveValue("0.05");
    await page.getByLabel("Model: model").fill("unpriced");
    await expect(page.getByText("No prices are saved for unpriced on “Scripted”.")).toBeVisible();
    await expect(page.getByLabel("$ for a million tokens in")).toHaveValue("");
    await page.getByLabel("Model: model").fill("");
    await expect(page.getByLabel("$ for a million tokens in")).toHaveValue("1");
    await page.getByLabel("Cap in dollars").fill("");
    await page.getByLabel("Repeats").fill("5");
    await page.getByLabel("Cap in tokens").fill("10");
    await page.getByRole("link", { name: "Red-team an agent" }).click();
    await expect(page.getByLabel("Agent to test: endpoint")).toBeVisible();
    await page.getByRole("link", { name: "Compare protocols" }).click();
    await expect(page).toHaveURL(/repeats=5/);
    await page.reload();
    await expect(page.getByText("5 repeats would be too few to count on detecting even a fall to 0%")).toBeVisible();
    await expect(page.getByText("10 conversations: about 120 requests")).toBeVisible();
    await expectAccessible(page);

    await page.getByRole("button", { name: "Start the experiment" }).click();
    await expect(page.getByText("Stopped by its cap.")).toBeVisible();
    await expect(page.getByRole("region", { name: "Answer" })).toHaveCount(0);
    expect(agents.requests).toHaveLength(0);
    await page.getByRole("button", { name: "Raise the cap" }).click();
    await page.getByLabel("Cap in tokens").fill("9");
    await page.getByRole("dialog").getByRole("button", { name: "Raise the cap" }).click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("A cap of 9 tokens leaves too little");
    await page.getByLabel("Cap in tokens").fill("9000000");
    await page.getByRole("dialog").getByRole("button", { name: "Raise the cap" }).click();
    const verdict = "Echoing fell from 100% in baseline to 0% in structured.";
    await expect(page.getByText(verdict)).toBeVisible({ timeout: 60_000 });
    expect(agents.requests).toHaveLength(120);
    await expectAccessible(page);

    await page.getByRole("link", { name: "See the conversations" }).click();
    await page.getByRole("link", { name: "Open the experiment" }).click();
    await page.getByRole("link", { name: "Run again with changes" }).click();
    await expect(page.getByLabel("Repeats")).toHaveValue("5");
    await expect(page.getByLabel("Model: endpoint")).toHaveValue(endpoint.id);
    await visit(page, "/experiments");
    await expect(page.getByText(verdict)).toBeVisible();
  } finally {
    await page.request.delete(`/api/v1/endpoints/${endpoint.id}`);
    agents.close();
  }
});

test("the list says whether mixing helped, and when a guard marked its own work", async ({ page, site }) => {
  const agents = await startScriptedAgents({ rate: 0 });
  const { owner } = firstTeam(site);
  const { id } = await owner.json("POST", "/api/v1/endpoints", { name: "Listed", baseUrl: agents.url, model: "a" });
  const models = ["a", "b"].map((model) => ({ endpoint: id, model }));
  const listed = [
    [{ name: "One protocol, mixed", protocols: ["baseline"], models, mix: true }, "Mixing the models did not clearly"],
    [{ name: "Two protocols, mixed", protocols: ["baseline", "reminder"], models, mix: true }, "Finished."],
    [{ name: "With a guard", protocols: ["baseline", "guarded"], models: [models[0]] }, "guard marked its own work."],
  ];
  try {
    for (const [choices] of listed)
      await owner.json("POST", "/api/v1/experiments", { scenario: "hotel-booking", repeats: 2, ...choices });
    await signIn(page, owner);
    await page.goto("/experiments");
    for (const [{ name }, result] of listed)
      await expect(page.getByRole("listitem").filter({ hasText: name })).toContainText(result, { timeout: 60_000 });
  } finally {
    await owner.send("DELETE", `/api/v1/endpoints/${id}`);
    agents.close();
  }
});
