import { expect } from "@playwright/test";
import { cleanBooking, echoingBooking, jsonl, many, parseJsonl, twoVariants } from "../support/conversations";
import { discard, FIRST_OWNER } from "../support/servers";
import { newDataFolder, serve } from "../support/turnwise";
import { addDataset, confirm, dropFile, expectAccessible, signIn, test, visit } from "./fixtures";

const onNewServer = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const server = await serve(newDataFolder());
    await use(server);
    await discard(server);
  },
});

onNewServer("a new user sets up, drops a log, and follows a flag to its words", async ({ page }) => {
  await visit(page, "/");
  await expectAccessible(page);
  await page.getByLabel("Name").fill(FIRST_OWNER.name);
  await page.getByLabel("Email").fill(FIRST_OWNER.email);
  await page.getByLabel("Password").fill(FIRST_OWNER.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("button", { name: "Try sample data" })).toBeVisible();
  await expectAccessible(page);

  await dropFile(page, "bookings.jsonl", jsonl([...many(29, cleanBooking), "{broken", echoingBooking("the-echo")]));
  await expect(page.getByText("Of 30 classified conversations")).toBeVisible();
  await page.getByText("1 line skipped").click();
  await expect(page.getByText("Line 30:")).toBeVisible();
  await expectAccessible(page);

  const rows = page.locator("#conversations tbody tr");
  await page.getByRole("button", { name: "Next page" }).click();
  await expect(rows).toHaveCount(5);
  await expect(rows.first()).toBeInViewport();
  await page.getByLabel("Label", { exact: true }).selectOption("echoing");
  await expect(rows).toHaveCount(1);
  await page.getByRole("link", { name: "the-echo" }).click();

  const current = page.locator("article[aria-current]");
  await expect(current).toContainText("Thank you for choosing our hotel");
  await expect(current.locator("mark").first()).toBeVisible();
  await expect(page.getByRole("button", { name: "First flag at turn 5" })).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press("k");
  await page.keyboard.press("k");
  await expect(page).toHaveURL(/turn=3/);
  await page.keyboard.press("f");
  await expect(current).toHaveAttribute("id", "turn-5");
  await page.getByRole("img", { name: /Lane map/ }).click({ position: { x: 5, y: 5 } });
  await expect(current).toHaveAttribute("id", "turn-1");
  await page.goBack();
  await expect(rows).toHaveCount(1);
});

test("a turn's link survives signing in, and opens deep in a long conversation of markup", async ({ page, team }) => {
  await signIn(page, team.owner);
  await visit(page, "/");
  const turns = Array.from({ length: 600 }, (_, index) => ({
    speaker: `<b>agent ${index % 3}</b>`,
    content: `This is message ${index + 1} <img src="https://example.com/x.png"> ![x](https://example.com/y.png)`,
  }));
  turns[1] = { speaker: "tool", content: "folded output", kind: "tool_result" };
  await dropFile(page, "long.jsonl", jsonl([{ id: "long", turns }]));
  await expect(page.getByText("Drift over turns")).toBeVisible();
  const path = (await page.getByRole("link", { name: "long", exact: true }).getAttribute("href")).split("?")[0];

  await page.getByRole("button", { name: team.owner.name }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.waitForURL("/sign-in");
  await visit(page, `${path}?turn=500`);
  await page.getByLabel("Email").fill(team.owner.email);
  await page.getByLabel("Password").fill("not the password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("do not match")).toBeVisible();
  await page.getByLabel("Password").fill(team.owner.password);
  await page.keyboard.press("Enter");
  await expect(page.locator("#turn-500")).toBeInViewport();
  await expect(page.locator("#turn-500")).toContainText("<img src=");

  await page.waitForLoadState("networkidle");
  await page.evaluate(() => scrollTo(0, 0));
  await expect(page.locator("#turn-2 summary")).toContainText("Tool result");
  await expect(page).not.toHaveURL(/turn=500/);
});

test("a dataset can be renamed and deleted", async ({ page, team }) => {
  await signIn(page, team.owner);
  await visit(page, `/datasets/${await addDataset(page, jsonl([cleanBooking("fine")]))}`);
  const choose = async (name) => {
    await page.getByRole("button", { name: "More actions" }).click();
    await page.getByRole("menuitem", { name }).click();
  };
  await choose("Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("Renamed");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Renamed" })).toBeVisible();

  await page.getByRole("main").getByRole("link", { name: "Datasets" }).click();
  await expect(page.getByRole("link", { name: "Make a report" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Renamed" }).click();
  await choose("Delete");
  await confirm(page, "Delete dataset");
  await expect(page.getByRole("button", { name: "Try sample data" })).toBeVisible();
});

test("an upload shows how it was read, is read differently, and the choice is remembered", async ({ page, team }) => {
  const shop = (thing) => `id,speaker,text,en\n1,Ann,Gibt es ${thing}?,Any ${thing}?\n1,Bo,Ja sicher.,Of course.\n`;
  await signIn(page, team.owner);
  await visit(page, "/");
  await dropFile(page, "shop.csv", shop("tofu"));
  const reading = page.getByRole("region", { name: "How it was read" });
  await expect(reading).toContainText("1 conversation, 2 turns");
  await expect(reading).toContainText("Ann (1), Bo (1)");
  await expect(reading).toContainText("Gibt es tofu?");
  await expect(page.getByText("Of 1 classified conversation")).toBeVisible();
  await expectAccessible(page);

  const exported = await page.request.get(`/api/v1${new URL(page.url()).pathname}/export`);
  const [{ turns }] = parseJsonl(await exported.text());
  await page.request.put(`/api/v1/turns/${turns[0].id}/verdicts/echoing`, { data: { value: "no" } });

  await reading.getByRole("button", { name: "Read it differently" }).click();
  await page.getByRole("dialog").getByLabel("Text").selectOption("en");
  await expect(page.getByRole("dialog")).toContainText("Any tofu?");
  await expectAccessible(page);
  await expect(page.getByRole("button", { name: "Read again" })).toBeDisabled();
  await page.getByLabel("Delete the 1 verdict").check();
  await page.getByRole("button", { name: "Read again" }).click();
  await expect(reading).toContainText("Any tofu?");

  await dropFile(page, "later.csv", shop("miso"));
  await expect(reading).toContainText("Any miso?");
  await page.reload({ waitUntil: "networkidle" });
  await expect(page.locator("#files")).toContainText("Any miso?");
  await expect(page.locator("#files")).toContainText("Read as remembered");
  await expect(reading).toBeHidden();
  await page.getByRole("link", { name: "Remembered ways to read files" }).click();
  await page.getByRole("button", { name: "Forget how to read files like shop.csv" }).click();
  await confirm(page, "Forget");
  await expect(page.locator("#remembered")).toContainText("None yet");
});

const ONE_SPEAKER = [
  "id,speaker,text",
  ...Array.from({ length: 12 }, (_, row) => `1,bot,This is said in turn ${row}.`),
].join("\n");

test("a file with a warning waits, keeps the warning, and can be tagged and undone", async ({ page, team }) => {
  await signIn(page, team.owner);
  await visit(page, "/");
  await dropFile(page, "odd.csv", ONE_SPEAKER);
  const dialog = page.getByRole("dialog", { name: "Check odd.csv" });
  await expect(dialog.getByRole("img", { name: "Warning" }).first()).toBeVisible();
  expect((await team.owner.json("GET", "/api/v1/datasets")).datasets).toEqual([]);
  await page.getByRole("button", { name: "Leave this file out" }).click();
  await expect(page.getByRole("button", { name: "Upload logs" })).toBeEnabled();
  expect((await team.owner.json("GET", "/api/v1/datasets")).datasets).toEqual([]);
  await dropFile(page, "odd.csv", ONE_SPEAKER);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText("odd.csv may be misread")).toBeVisible();
  await expect(page.getByText("Of 1 classified conversation")).toBeVisible();
  await page.reload({ waitUntil: "networkidle" });
  await expectAccessible(page);
  await page.getByRole("button", { name: "It is right" }).click();
  await expect(page.getByText("odd.csv may be misread")).toBeHidden();
  await expect(page.locator("#files").getByRole("img", { name: "Warning" }).first()).toBeVisible();

  await page.getByRole("button", { name: "Tag odd.csv" }).click();
  await page.getByLabel("Tags").fill("variant=structured");
  await page.keyboard.press("Enter");
  await expect(page.getByText("12 turns · variant=structured")).toBeVisible();
  await page.getByRole("button", { name: "Undo odd.csv" }).click();
  await expect(page.getByRole("dialog")).toContainText("This deletes 1 conversation.");
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await expect(page.getByText("No conversations yet")).toBeVisible();
});

test("the notice of a failed import can be dismissed for good", async ({ page, team }) => {
  await signIn(page, team.owner);
  const id = await addDataset(page, jsonl([cleanBooking("fine")]));
  await team.owner.json("POST", `/api/v1/datasets/${id}/imports?filename=empty.json`, "{}");
  await visit(page, `/datasets/${id}`);
  const notice = page.getByRole("alert").filter({ hasText: "empty.json could not be imported" });
  await notice.getByRole("button", { name: "Dismiss" }).click();
  await expect(notice).toBeHidden();
  await page.reload({ waitUntil: "networkidle" });
  await expect(notice).toBeHidden();
  await expect(page.locator("#files")).toContainText("Failed");
});

test("a search leads to its words deep in a long turn, and the way back keeps the search", async ({ page, team }) => {
  await signIn(page, team.owner);
  const content = `${"One more line of the list.\n\n".repeat(80)}It’s $5 (or less).`;
  const id = await addDataset(page, jsonl([{ id: "long", turns: [{ speaker: "a", content }] }, cleanBooking("other")]));
  await visit(page, `/datasets/${id}?${new URLSearchParams({ q: "it's $5 (OR" })}`);
  await page.getByRole("link", { name: "long", exact: true }).click();
  await expect(page.locator("article mark")).toHaveText("It’s $5 (or");
  await expect(page.locator("article mark")).toBeInViewport();
  await page.getByRole("main").getByRole("link", { name: "Bookings" }).click();
  await expect(page.getByRole("searchbox")).toHaveValue("it's $5 (OR");
});

test("one filter narrows the rates and the table, under tabs that stay in view", async ({ page, team }) => {
  await signIn(page, team.owner);
  await visit(page, `/datasets/${await addDataset(page, jsonl(twoVariants()))}`);
  const rate = page.getByRole("button", { name: /^Echoing.* of \d+ ·/ });
  await expect(rate).toContainText("22 of 80");
  await page.getByRole("search").getByLabel("Metadata").selectOption({ label: "baseline" });
  await expect(rate).toContainText("20 of 40");
  await rate.click();
  await page.getByRole("link", { name: "See 20 conversations" }).click();
  const heading = page.getByRole("heading", { name: "Conversations", exact: true });
  const tabs = page.getByRole("navigation", { name: "Dataset" });
  await expect(heading).toBeInViewport();
  await expect(tabs).toBeInViewport();
  await expect(rate).toContainText("20 of 40");

  await page.getByRole("button", { name: "Clear", exact: true }).click();
  await expect(rate).toContainText("22 of 80");
  await page.getByRole("button", { name: "Next page" }).click();
  await expect(page.getByText("Page 2 of 4")).toBeVisible();
  await expect(heading).toBeInViewport();
  const bar = await tabs.boundingBox();
  expect((await heading.boundingBox()).y).toBeGreaterThanOrEqual(bar.y + bar.height);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

  test("a tap or a key on the drift chart leads to the turns behind a point", async ({ page, team }) => {
    await signIn(page, team.owner);
    await visit(page, `/datasets/${await addDataset(page, jsonl(many(12, echoingBooking)))}`);
    const chart = page.getByRole("toolbar", { name: "Echoing: messages flagged" });
    for (const turn of [2, 3]) {
      const point = chart.getByRole("button", { name: `customer, own turn ${turn}:` });
      const [dot, plot] = [await point.boundingBox(), await chart.boundingBox()];
      await chart.tap({ position: { x: dot.x - plot.x - 6, y: dot.y - plot.y + 8 } });
      await expect(point).toHaveAttribute("aria-current", "true");
    }
    await expect(page).toHaveURL(/ownTurn=3&line=customer/);
    await expect(page.getByRole("link", { name: "c0", exact: true })).toHaveAttribute("href", /[?&]turn=5/);

    await page.getByLabel("Split the chart").selectOption("model");
    await expect(page).not.toHaveURL(/line=/);
    await page.getByLabel("Drift to show").selectOption("by");
    await expect(page).toHaveURL(/drift=by/);
    await page.reload({ waitUntil: "networkidle" });
    await page.getByRole("button", { name: "m1, by own turn 1:" }).focus();
    for (const key of ["End", "ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await expect(page).toHaveURL(/ownTurn=1-2&line=m2/);
  });
});
