import { expect } from "@playwright/test";
import { cleanBooking, echoingBooking, jsonl, many, parseJsonl } from "../support/conversations";
import { newEmail } from "../support/team";
import { addDataset, confirm, expectAccessible, press, signIn, test, visit } from "./fixtures";

async function tabTo(page, locator) {
  await expect(locator).toBeVisible();
  for (let presses = 0; presses < 30 && !(await locator.evaluate((node) => node === document.activeElement)); presses++)
    await press(page, "Tab");
  await expect(locator).toBeFocused();
}

test("two invited reviewers audit blind by keyboard and disagree, and an editor settles it", async ({
  page,
  browser,
  baseURL,
  team,
}) => {
  await signIn(page, team.owner);
  const id = await addDataset(
    page,
    jsonl([cleanBooking("clean", { variant: "a" }), echoingBooking("echo", { variant: "b" })]),
  );

  const reviewers = [];
  for (const name of ["Ann", "Bo"]) {
    await visit(page, "/settings");
    await expect(page.getByText("work only on this machine")).toBeVisible();
    await page.getByRole("button", { name: "Make a link" }).click();
    const reviewer = await (await browser.newContext({ baseURL })).newPage();
    await visit(reviewer, await page.getByLabel("Invitation link").inputValue());
    for (const text of [name, newEmail(name), "long enough"]) {
      await press(reviewer, "Tab");
      await reviewer.keyboard.type(text);
    }
    await press(reviewer, "Enter");
    await reviewer.waitForURL("/");
    reviewers.push(reviewer);
  }
  await expectAccessible(page);

  await visit(page, `/datasets/${id}`);
  await page.getByRole("link", { name: "Start an audit" }).click();
  await page.getByRole("checkbox", { name: "Owner" }).uncheck();
  await page.getByLabel("Percent read by two").fill("100");
  await expect(page.getByText(/hours of reading/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Draw the sample" }).click();
  await expect(page.getByText("0 of 2")).toHaveCount(2);
  await expectAccessible(page);

  for (const reviewer of reviewers) {
    await visit(reviewer, "/audits");
    await tabTo(reviewer, reviewer.getByRole("link", { name: "Read your 2" }));
    await press(reviewer, "Enter");
    for (const done of [0, 1]) {
      await expect(reviewer.getByText(`${done} of 2 conversations read`)).toBeVisible();
      await expect(reviewer.locator("mark")).toHaveCount(0);
      if (reviewer === reviewers[0] && (await reviewer.getByText("choosing our hotel").count())) {
        await press(reviewer, "j", "j", "j", "j", "1");
        await expect(reviewer.locator("#turn-5")).toContainText("Echoing");
        await expectAccessible(reviewer);
      }
      await press(reviewer, "s");
      await expect(reviewer.getByRole("button", { name: "Submit Enter" })).toBeFocused();
      await press(reviewer, "Enter");
    }
    await expect(reviewer.getByText("2 of 2 conversations. Saved")).toBeVisible();
  }

  await visit(page, `/datasets/${id}/disputes`);
  await expect(page.getByText("Ann said yes in an audit")).toBeVisible();
  await expect(page.getByText("Bo said no in an audit")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Decide yes" }).click();
  await expect(page.getByText("No disputes to decide")).toBeVisible();
  await page.getByRole("link", { name: "Quality" }).click();
  await expect(page.getByText("Ann and Bo, 12 turns").first()).toBeVisible();
  await expectAccessible(page);
  await visit(page, `/datasets/${id}?status=confirmed`);
  await expect(page.locator("tbody tr")).toContainText(["echo"]);
});

test("triage by keyboard takes notes and undo, and keeps a verdict that could not be saved", async ({ page, team }) => {
  await signIn(page, team.owner);
  const id = await addDataset(page, jsonl([...many(3, cleanBooking), echoingBooking("echo")]));
  const turns = async () => parseJsonl(await (await page.request.get(`/api/v1/datasets/${id}/export`)).text())[3].turns;
  const verdicts = async () => (await turns())[4].verdicts.map(({ label, value, note }) => [label, value, note]);

  await visit(page, `/datasets/${id}/triage?label=echoing`);
  await expect(page.getByRole("heading", { name: "Echoing at turn 5?" })).toBeVisible();
  await expectAccessible(page);
  await press(page, "?");
  await expect(page.getByRole("dialog")).toContainText("Undo");
  await press(page, "y", "Escape", "n");
  await expect(page.getByText("You have judged 1 of 1 flag")).toBeVisible();
  await expect.poll(verdicts).toEqual([["echoing", "no", undefined]]);
  await press(page, "z");
  await expect.poll(verdicts).toEqual([]);

  await press(page, "c");
  await page.keyboard.type("you can see why");
  await press(page, "Enter", "l", "2");
  await expect.poll(verdicts).toEqual([
    ["echoing", "unsure", "you can see why"],
    ["role_flip", "yes", undefined],
  ]);

  await page.route("**/verdicts/**", (route) => route.abort());
  await press(page, "y");
  await expect(page.getByText("1 change not saved yet")).toBeVisible();
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(page.getByText("1 change not saved yet")).toBeVisible();
  await page.unroute("**/verdicts/**");
  await expect.poll(verdicts).toContainEqual(["echoing", "yes", "you can see why"]);

  await visit(page, `/datasets/${id}/conversations/${(await turns())[0].id.split("-")[0]}?turn=2`);
  await press(page, "l", "4");
  await expect(page.locator("#turn-2")).toContainText("Owner said yes");
});

test("going back to triage does not ask again, and a refused save holds up no other", async ({ page, team }) => {
  await signIn(page, team.owner);
  const id = await addDataset(page, jsonl([...many(3, cleanBooking), ...many(3, echoingBooking, "echo")]));
  await visit(page, `/datasets/${id}/triage?label=echoing`);
  await expect(page.getByText("0 of 3 flags judged")).toBeVisible();
  await page.route(
    "**/verdicts/**",
    (route) => route.fulfill({ status: 409, json: { error: { message: "Not now." } } }),
    { times: 1 },
  );
  await press(page, "y");
  await expect(page.getByText("1 change refused")).toBeVisible();
  await Promise.all([page.waitForResponse("**/verdicts/**"), press(page, "y")]);
  await page.getByRole("button", { name: "Discard" }).click();
  await confirm(page, "Discard");
  await page.getByRole("link", { name: "Quality" }).click();
  await expect(page.getByText("1 flag in 1 conversation")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("1 of 3 flags judged")).toBeVisible();
});

test("a lone user triages, reads an audit, and gets a checked rate and its report", async ({ page, team }) => {
  await signIn(page, team.owner);
  const id = await addDataset(page, jsonl([cleanBooking("clean"), echoingBooking("echo")]));
  await visit(page, `/datasets/${id}/triage?label=echoing`);
  await expect(page.getByText("0 of 1 flag")).toBeVisible();
  await Promise.all([page.waitForResponse("**/verdicts/**"), press(page, "y")]);
  await page.getByRole("link", { name: "Start an audit" }).click();
  await page.getByRole("button", { name: "Draw the sample" }).click();
  await page.getByRole("link", { name: "Read your 2" }).click();
  for (const done of [0, 1]) {
    await expect(page.getByText(`${done} of 2 conversations read`)).toBeVisible();
    await page.getByRole("button", { name: "Submit conversation" }).click();
    await page.getByRole("button", { name: "Submit Enter" }).click();
  }
  await expect(page.getByText("2 of 2 conversations. Saved")).toBeVisible();
  await page.getByRole("link", { name: "See the audit" }).click();
  await expect(page.getByText("1 reading was not blind")).toBeVisible();
  await expect(page.getByRole("row", { name: "Echoing" })).toContainText("0% to");

  await visit(page, `/datasets/${id}`);
  await expect(page.getByText("Turns reviewed:").first()).toContainText("1 disputed");
  await page.getByRole("button", { name: "Use it in a report" }).click();
  await expect(page.getByText("Echoing occurs in 0% of conversations")).toBeVisible();
});

test("triage tells a dataset with no results from a clean one", async ({ page, team }) => {
  await signIn(page, team.owner);
  const { id } = await (await page.request.post("/api/v1/datasets", { data: { name: "Empty" } })).json();
  await visit(page, `/datasets/${id}/triage`);
  await expect(page.getByText("No conversations yet")).toBeVisible();
  await expect(page.getByText("No flags")).toBeHidden();
});
