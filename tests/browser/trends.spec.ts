import { expect } from "@playwright/test";
import { cleanBooking, echoingBooking, jsonl, many } from "../support/conversations";
import { addDataset, expectAccessible, press, signIn, test, visit } from "./fixtures";

test.use({ timezoneId: "Asia/Kolkata" });

const at = (time, version) => (conversation) => ({
  ...conversation,
  metadata: { prompt_version: version },
  turns: conversation.turns.map((turn) => ({ ...turn, time })),
});

test("a trend tells of a rise by the reader's own days, leads to its turns, and follows new data", async ({
  page,
  team,
}) => {
  await signIn(page, team.owner);
  const before = many(8, cleanBooking, "clean").map(at("2026-03-01T20:00:00Z", "v1"));
  const after = many(8, echoingBooking, "echo").map(at("2026-03-03T10:00:00Z", "v2"));
  const id = await addDataset(page, jsonl([...before, ...after]));
  await visit(page, `/datasets/${id}/trends?step=day&label=echoing`);
  await expect(page).toHaveURL(/zone=Asia%2F(Kolkata|Calcutta)/);
  await expect(
    page.getByRole("heading", { name: "risen from 0% to 100% of conversations since 3 Mar 2026" }),
  ).toBeVisible();
  await expect(page.getByText("On 3 Mar 2026, prompt_version changed from v1 to v2.")).toBeVisible();

  await page.getByRole("button", { name: /^2 Mar 2026\. .* 0 of 8 conversations/ }).focus();
  await press(page, "ArrowRight", "Enter");
  await expect(page.locator("#conversations tbody tr")).toHaveCount(8);
  await expectAccessible(page);

  const { turns, agents } = at("2026-03-04T10:00:00Z")(cleanBooking("live"));
  await page.request.post(`/api/v1/datasets/${id}/turns`, { data: { conversation: "live", turns, agents } });
  await expect(page.getByRole("button", { name: /^4 Mar 2026\. .* 0 of 1 conversation/ })).toBeAttached();

  const refused = await page.request.get(`/api/v1/datasets/${id}/trend?label=echoing&zone=Mars`);
  expect([refused.status(), (await refused.json()).error.message]).toEqual([400, expect.stringContaining("time zone")]);
});
