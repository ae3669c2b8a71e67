import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { jsonl, twoVariants } from "../support/conversations";
import { addDataset, confirm, expectAccessible, signIn, test, visit } from "./fixtures";

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}

test("one click makes a report, whose link opens signed out until it is revoked", async ({ page, browser, team }) => {
  await signIn(page, team.owner);
  await visit(page, `/datasets/${await addDataset(page, jsonl(twoVariants()))}`);
  await page.getByRole("button", { name: "Make a report" }).click();
  const answer = "Echoing fell from 50% in baseline to 5% in structured.";
  await expect(page.getByText(answer)).toBeVisible();
  await expectAccessible(page);
  expect(String(await downloaded(page, page.getByLabel("Download as svg").first()))).toMatch(/^<svg.*structured/s);
  expect((await downloaded(page, page.getByLabel("Download as png").first())).toString("latin1", 1, 4)).toBe("PNG");

  await page.getByRole("link", { name: "2 of 40", exact: true }).first().click();
  await expect(page.getByRole("heading", { name: "Echoing in 2 conversations" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Pin" }).first().click();
  await expect(page.getByRole("button", { name: "Unpin" })).toBeVisible();
  await page.getByRole("link", { name: "Echoing in Bookings" }).click();
  const removable = page.getByRole("button", { name: "Remove", exact: true });
  await expect(removable).toHaveCount(4);
  await removable.last().click();
  await confirm(page, "Remove");
  await expect(removable).toHaveCount(3);
  await page.getByLabel("Your comment").fill("For members only");
  await page.getByRole("button", { name: "Comment" }).click();
  await expect(page.getByRole("button", { name: "Delete" })).toBeVisible();

  await page.getByRole("button", { name: "Share" }).click();
  expect(String(await downloaded(page, page.getByRole("link", { name: "Download one HTML file" })))).toContain(answer);
  await page.getByRole("button", { name: "Make a link" }).click();
  const link = await page.getByLabel("Link for anyone").inputValue();
  const outsider = await (await browser.newContext()).newPage();
  expect((await outsider.goto(link)).headers()["x-robots-tag"]).toContain("noindex");
  await expect(outsider.getByText(answer)).toBeVisible();
  await expect(outsider.getByText("For members only")).toHaveCount(0);
  await expect(outsider.locator("a[href]")).toHaveCount(0);
  await expectAccessible(outsider);
  const preview = await outsider.locator('head meta[property="og:image"]').getAttribute("content");
  expect(preview).toBe(`${link}/preview.png`);
  await expect(outsider.locator('meta[property="og:title"]')).toHaveAttribute("content", /Echoing fell from 50%/);
  expect((await (await outsider.request.get(preview)).body()).toString("latin1", 1, 4)).toBe("PNG");
  await outsider.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await outsider.getByRole("button", { name: "Copy summary" }).click();
  await expect(outsider.getByRole("button", { name: "Copied" })).toBeVisible();
  const copied = await outsider.evaluate(() => navigator.clipboard.readText());
  for (const part of [answer, "not yet checked by people", link]) expect(copied).toContain(part);
  expect(copied + (await outsider.locator("head").innerHTML())).not.toContain("our hotel");
  await page.getByRole("button", { name: "Revoke" }).click();
  await confirm(page, "Revoke");
  await expect(page.getByLabel("Link for anyone")).toHaveCount(0);
  expect((await outsider.reload()).status()).toBe(404);
  expect((await outsider.request.get(preview)).status()).toBe(404);

  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Check this comparison" }).click();
  await expect(page.getByText(/usually detect a true difference of \d+ points/)).toBeVisible();
});

test("a report's settings live in the address, and changing them makes a new version", async ({ page, team }) => {
  await signIn(page, team.owner);
  await addDataset(page, jsonl(twoVariants()));
  await visit(page, "/reports/new");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save the report" }).click();
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Change what is compared" }).click();
  await page.waitForLoadState("networkidle");
  // While the server is slow, a choice shows at once, and the form cannot be saved without it.
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await page.route(/by=role/, (route) => answered.then(() => route.continue()));
  await page.getByLabel("Group by").selectOption("role");
  await expect(page.getByLabel("Group by")).toHaveValue("role");
  await expect(page.getByRole("button", { name: "Save as a new version" })).toBeDisabled();
  answer();
  await expect(page.getByLabel("Against")).toHaveValue("customer");
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(page.getByText("is less common in hotel receptionist than in customer")).toBeVisible();
  await page.getByLabel("Version").selectOption("1");
  await expect(page.getByText("Echoing fell from 50% in baseline")).toBeVisible();
  await visit(page, "/reports");
  await expectAccessible(page);
});
