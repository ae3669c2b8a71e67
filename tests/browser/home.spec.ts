import { expect } from "@playwright/test";
import { cleanBooking, echoingBooking, jsonl } from "../support/conversations";
import { addDataset, expectAccessible, press, signIn, test, visit } from "./fixtures";

test("a newcomer goes from the drop zone to a link to the sample's report in five clicks", async ({ page, team }) => {
  test.slow();
  let clicks = 0;
  await page.exposeFunction("countClick", () => clicks++);
  await page.addInitScript(() => addEventListener("pointerdown", () => countClick(), true));
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await signIn(page, team.owner);
  await visit(page, "/");

  await page.getByRole("button", { name: "Try sample data" }).click();
  await expect(page.getByRole("complementary", { name: "Guide to the sample" })).toContainText("effects planted");
  await expect(page.getByText("model-written sample")).toBeVisible();
  await page.getByRole("button", { name: "See which fix worked" }).click();
  await page.waitForURL(/\/reports\//, { timeout: 420_000 });
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByRole("button", { name: "Make a link" }).click();
  await page.getByLabel("Link for anyone").locator("..").getByRole("button", { name: "Copy" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(clicks).toBe(5);

  const link = await page.evaluate(() => navigator.clipboard.readText());
  const { answer } = await team.owner.json("GET", `/api/v1${new URL(page.url()).pathname}`);
  expect(answer.sentence).toContain("structured-replies");
  await page.context().clearCookies();
  await visit(page, link);
  await expect(page.locator("body")).toContainText("structured-replies");
  await expect(page.locator("body")).toContainText(/model-written/i);
});

test("the palette runs a page's actions and goes to others, and gives no verdict in triage", async ({ page, team }) => {
  await signIn(page, team.owner);
  const id = await addDataset(page, jsonl([cleanBooking("fine"), echoingBooking("echo")]));
  const find = async (words) => {
    // On a busy machine the page's scripts may not be listening yet.
    await expect(async () => {
      if (!(await page.getByRole("dialog").isVisible())) await press(page, "ControlOrMeta+k");
      await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused({ timeout: 3000 });
    }).toPass();
    await page.keyboard.type(words);
    await expect(page.getByRole("dialog").getByRole("option", { selected: true })).toBeVisible();
  };
  await visit(page, "/");
  await find("book triage");
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(page.getByRole("heading", { name: "Echoing at turn 5?" })).toBeVisible();
  await expect(page.getByLabel("Label", { exact: true })).toHaveValue("core");

  // Both "u" and "y" are verdicts.
  await find("quality");
  await press(page, "Escape");
  await find("rename");
  await press(page, "Enter");
  await expect(page.getByRole("textbox", { name: "Name" })).toBeFocused();
  await press(page, "Escape");
  expect((await team.owner.json("GET", `/api/v1/datasets/${id}/triage`)).done).toBe(0);
  await press(page, "y");
  await expect(page.getByText("You have judged 1 of 1 flag")).toBeVisible();

  await find("new audit");
  await press(page, "Enter");
  await page.waitForURL("/audits/new");
  await page.getByRole("link", { name: "Bookings" }).click();
  await expect(page.getByRole("heading", { name: "New audit of Bookings" })).toBeVisible();
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

  test("the palette offers a viewer only what a viewer may do", async ({ page, team }) => {
    const id = await team.owner.upload(jsonl([cleanBooking("fine")]));
    await signIn(page, await team.member("Vera", "viewer"));
    await visit(page, `/datasets/${id}`);
    await page.getByRole("button", { name: "Go to a page or command" }).tap();
    const options = page.getByRole("dialog").getByRole("option");
    await expect(options.filter({ hasText: "Export conversations" })).toHaveCount(1);
    await expect(options.filter({ hasText: /Triage|Teach|Rename|Delete|New |Upload|judge/ })).toHaveCount(0);
    await options.filter({ hasText: "Quality" }).tap();
    await page.waitForURL(/quality$/);
  });
});
