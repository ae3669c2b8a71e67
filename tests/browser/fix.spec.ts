import { expect } from "@playwright/test";
import { echoingBooking, jsonl } from "../support/conversations";
import { startScriptedAgents } from "../support/scripted-agents";
import { firstTeam } from "../support/team";
import { addDataset, expectAccessible, signIn, test, visit } from "./fixtures";

test("an editor tries a new prompt on a flagged turn, and reads both sides", async ({ page, site }) => {
  const agents = await startScriptedAgents({ rate: ({ prompt }) => (prompt === "Stay the guest." ? 0 : 1) });
  const { owner } = firstTeam(site);
  const endpoint = await owner.json("POST", "/api/v1/endpoints", { name: "Replayed", baseUrl: agents.url, model: "m" });
  await signIn(page, owner);
  const id = await addDataset(page, jsonl([echoingBooking("booking-to-fix")]));
  await visit(page, `/datasets/${id}`);
  await page.getByRole("link", { name: "booking-to-fix" }).first().click();
  await page.getByRole("link", { name: "Try a fix", exact: true }).first().click();

  await expect(page.getByText("Nothing differs between the two sides yet.")).toBeVisible();
  await page.getByLabel(/Who answers for .*: endpoint/).selectOption(endpoint.id);
  await page.getByLabel(/The prompt of .*, with the fix/).fill("Stay the guest.");
  await page.getByLabel("Repeats").fill("5");
  await page.getByLabel("Cap in tokens").fill("9000000");
  const expectKept = async () => {
    await expect(page.getByLabel(/The prompt of .*, with the fix/)).toHaveValue("Stay the guest.");
    await expect(page.getByLabel("Repeats")).toHaveValue("5");
    await expect(page.getByLabel("Cap in tokens")).toHaveValue("9000000");
    await expect(page).toHaveURL(/repeats=5/);
    expect(page.url()).not.toContain("Stay");
  };
  await page.reload();
  await expectKept();
  await page.goBack();
  await expect(page).toHaveURL(/conversations/);
  await page.goForward();
  await expectKept();
  await page.getByRole("button", { name: /^See turn/ }).click();
  await page.getByRole("link", { name: "Try a fix", exact: true }).first().click();
  await expectKept();
  await expect(page.getByText("10 conversations:")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Start the replays" }).click();

  await expect(page.getByRole("heading", { name: "The fix made echoing less frequent" })).toBeVisible({
    timeout: 60_000,
  });
  await expect(page.getByText(/^5 of 5 replays .* and 0 of 5/)).toBeVisible();
  await expect(page.locator("#continuations mark").first()).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Run again with changes" }).click();
  await expect(page.getByLabel(/The prompt of .*, with the fix/)).toHaveValue("Stay the guest.");
  await expect(page.getByLabel("Repeats")).toHaveValue("5");
  await page.setViewportSize({ width: 320, height: 800 });
  await page.evaluate(() => scrollTo(0, 0));
  for (const section of await page.getByRole("navigation", { name: "Main" }).getByRole("link").all())
    await expect(section).toBeInViewport({ ratio: 1 });
  await owner.send("DELETE", `/api/v1/endpoints/${endpoint.id}`);
  agents.close();
});
