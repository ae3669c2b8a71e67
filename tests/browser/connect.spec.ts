import { expect } from "@playwright/test";
import { afterPasting } from "../support/connect";
import { confirm, expectAccessible, signIn, test, visit } from "./fixtures";

test("a newcomer connects from the home page, and sees spans without text and then the first turn", async ({
  page,
  team,
}) => {
  await signIn(page, team.owner);
  await visit(page, "/");
  await page.getByRole("button", { name: "Connect your agents" }).click();
  const panel = page.getByRole("region", { name: "Connect your agents" });
  await panel.getByRole("button", { name: "Make a token" }).click();
  await expect(panel).toContainText("Waiting for the first turn");
  await expectAccessible(page);

  const [otel, settings, curl] = await panel.locator("pre").allTextContents();
  await afterPasting(`${otel}\n${settings}`, [
    process.execPath,
    "tests/support/otel-agents.js",
    "proto",
    "--no-content",
  ]);
  await expect(panel.getByRole("alert")).toContainText(/content/i, { timeout: 60_000 });
  await afterPasting(curl, ["true"]);
  await expect(panel).toContainText("Connected.");
  await expect(page.getByText("1 conversation · 2 turns")).toBeVisible();
  await expect(panel).toContainText("twi_");

  await page.reload({ waitUntil: "networkidle" });
  await expect(panel).not.toContainText("twi_");
  await panel.getByRole("button", { name: "Revoke" }).click();
  await confirm(page, "Revoke");
  await expect(panel.getByRole("listitem")).toHaveCount(0);
  await panel.getByRole("button", { name: "Close" }).click();
  await expect(panel).toBeHidden();
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Connect your agents" }).click();
  await expect(panel).toBeVisible();
});

test("replaying the sample leads to a trend and an alert, with no reload", async ({ page, team }) => {
  test.slow();
  await signIn(page, team.owner);
  await visit(page, "/");
  await page.getByRole("button", { name: "Replay the sample live" }).click();
  await expect(page).toHaveURL(/\/trends\?step=day/);
  await expect(page.getByText("model-written sample")).toBeVisible();
  await page.getByRole("button", { name: "Stop the replay" }).click();
  await page.getByRole("button", { name: "Go on" }).click();
  await expect(page.getByText("The replay is over.")).toBeVisible({ timeout: 300_000 });

  const path = `/api/v1${new URL(page.url()).pathname.replace("/trends", "")}`;
  await team.owner.waitFor(path.split("/").at(-1));
  const alerts = async () => (await team.owner.json("GET", `${path}/alerts`)).alerts;
  await expect.poll(alerts, { timeout: 90_000 }).toMatchObject([{ kind: "above", label: "echoing", endedAt: null }]);
  await expect(page.getByText((await alerts())[0].title).first()).toBeVisible();
  await expect(page.getByText("v2").nth(1)).toBeAttached();
});
