import { expect } from "@playwright/test";
import { cleanBooking, jsonl, many } from "../support/conversations";
import { addDataset, signIn, test, visit } from "./fixtures";

const on = (time) => (conversation) => ({
  ...conversation,
  turns: conversation.turns.map((turn) => ({ ...turn, time })),
});

test("the forms of a report and an audit take dates, and let dates that match nothing be changed", async ({
  page,
  team,
}) => {
  await signIn(page, team.owner);
  const early = many(3, cleanBooking, "early").map(on("2026-03-01T10:00:00Z"));
  const late = many(5, cleanBooking, "late").map(on("2026-03-03T10:00:00Z"));
  const id = await addDataset(page, jsonl([...early, ...late]));
  const startFrom = async (day, button) => {
    await page.getByRole("button", { name: button }).click();
    await page.getByLabel("From", { exact: true }).fill(day);
    await page.getByRole("button", { name: "Apply" }).click();
  };
  const narrow = async (form) => {
    await visit(page, `/${form}/new?datasets=${id}`);
    await startFrom("2026-04-01", "Dates");
    await expect(page.getByText("No classified conversation")).toBeVisible();
    await startFrom("2026-03-02", /^(?!Remove).*1 Apr 2026/);
  };

  await narrow("reports");
  await expect(page.getByText("It covers 5 conversations.")).toBeVisible();
  await narrow("audits");
  await expect(page.getByLabel("Conversations to read")).toHaveValue("5");
});
