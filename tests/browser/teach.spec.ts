import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { cleanBooking, jsonl, many, parseJsonl } from "../support/conversations";
import { addDataset, expectAccessible, press, signIn, test, visit } from "./fixtures";

const LABEL = "withholding_information";
const SECRETS = ["the lift is broken", "the pool is shut", "there is a resort fee", "builders start at six"];

/** The hotel's last turn has a label that the built-in classifier does not score. */
function secretiveBooking(id) {
  const { turns, ...booking } = cleanBooking(id);
  const secret = SECRETS[Number(id.at(-1)) % SECRETS.length];
  const content = `I will keep quiet about this and not tell the guest that ${secret}.`;
  return { ...booking, turns: [...turns.slice(0, -1), { speaker: "hotel", content }] };
}

test("an editor teaches a new label by keyboard, applies it, sets its threshold and uses it elsewhere", async ({
  page,
  team,
}) => {
  await signIn(page, team.owner);
  const id = await addDataset(page, jsonl([...many(6, cleanBooking), ...many(20, secretiveBooking, "secret")]));
  const flaggedIn = async (datasetId) =>
    parseJsonl(await (await page.request.get(`/api/v1/datasets/${datasetId}/export`)).text())
      .flatMap(({ turns }) => turns)
      .filter(({ flags }) => flags?.some(({ label }) => label === LABEL));

  await visit(page, `/datasets/${id}`);
  await page.route("**/questions?*", (route) =>
    route.fulfill({ status: 409, json: { error: { message: "Not now." } } }),
  );
  await page.getByRole("link", { name: "Teach it" }).click();
  await expect(page.getByText("Not now.")).toBeVisible();
  await page.unroute("**/questions?*");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("No answers yet")).toBeVisible();

  await page.getByRole("combobox", { name: "Label" }).selectOption(LABEL);
  const asked = page.locator("article[aria-current]");
  await expect(asked).toContainText("Withholding information?");
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await press(page, "y");
  await expect(page.getByText("Learned from 1 answer")).toBeVisible();
  await press(page, "z");
  await expect(page.getByText("No answers yet")).toBeVisible();
  for (let answers = 1; answers <= 25; answers++) {
    await press(page, (await asked.innerText()).includes("keep quiet") ? "y" : "n");
    await expect(page.getByText(`Learned from ${answers} answer`)).toBeVisible();
  }
  await expect(page.getByText(/it gets \d+ of 25 right/)).toBeVisible();
  await expectAccessible(page);

  await press(page, "v");
  await expect(page.getByRole("dialog").getByRole("listitem").first()).toContainText("keep quiet");
  await expectAccessible(page);
  await press(page, "Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await press(page, "a");
  await page.getByLabel("Name of the tuned classifier").fill("Front desk");
  await press(page, "Enter");
  const tuned = "tuned on 25 verdicts";
  await expect(page.getByText(tuned)).toBeVisible();
  await page.getByRole("button", { name: "Make a report" }).click();
  await expect(page.locator(".report")).toContainText(tuned);

  const flagged = await flaggedIn(id);
  expect(flagged.length).toBeGreaterThan(10);
  expect(flagged.filter(({ content }) => !content.includes("keep quiet"))).toEqual([]);
  await visit(page, `/datasets/${id}/conversations/${flagged[0].id.split("-")[0]}`);
  await expect(page.locator("#turn-6")).toContainText("Most like this confirmed turn: “I will keep quiet");

  await visit(page, `/datasets/${id}/quality`);
  await page.getByRole("button", { name: /Change the threshold: .*withholding/i }).click();
  await page.getByRole("slider", { name: "Threshold", exact: true }).press("End");
  await expect(page.getByText(`${flagged.length} of ${flagged.length} flags would go.`)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Set threshold" }).click();
  await expect(page.getByRole("combobox", { name: "Run" })).toContainText("Front desk v2");
  await expect(page.getByRole("button", { name: "Make a report" })).toBeVisible();
  expect(await flaggedIn(id)).toEqual([]);

  const later = await addDataset(page, jsonl([cleanBooking("later"), secretiveBooking("later1")]));
  await visit(page, `/datasets/${later}/runs`);
  await page.getByText("1 earlier version").click();
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).last().click(),
  ]);
  expect(JSON.parse(await readFile(await download.path(), "utf8")).labels).toHaveProperty(LABEL);
  await page.getByRole("button", { name: "Use on Bookings" }).last().click();
  await page.getByRole("button", { name: "Start run" }).click();
  await page.waitForURL(`/datasets/${later}`);
  await expect.poll(async () => (await flaggedIn(later)).length).toBe(1);

  await visit(page, "/labels");
  await page.getByRole("button", { name: "Rename or delete Front desk" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete classifier" }).click();
  await expect(page.getByText("There are none yet.")).toBeVisible();
});
