import { expect } from "@playwright/test";
import { cleanBooking, echoingBooking, jsonl } from "../support/conversations";
import { addDataset, expectAccessible, signIn, test, visit } from "./fixtures";

test("pages that were at rest show new turns, and keep their scroll and focus", async ({ page, team }) => {
  await signIn(page, team.owner);
  const id = await addDataset(page, jsonl([cleanBooking("first")]));
  const { agents, turns } = echoingBooking("second");
  const send = (body) =>
    page.request.post(`/api/v1/datasets/${id}/turns`, { data: { conversation: "second", ...body } });

  await visit(page, `/datasets/${id}`);
  const first = page.getByRole("link", { name: "first", exact: true });
  await first.focus();
  await send({ agents, turns: turns.slice(0, 4) });
  const second = page.getByRole("link", { name: "second", exact: true });
  await expect(second).toBeVisible();
  await expect(first).toBeFocused();
  await expectAccessible(page);

  await page.setViewportSize({ width: 1280, height: 400 });
  await second.click();
  await expect(page.getByRole("heading", { name: "Turn 1 of 4" })).toBeVisible();
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => scrollTo(0, 30));
  const refused = await send({ turns: [{ ...turns[4], time: "soon" }] });
  expect((await refused.json()).error).toMatchObject({
    code: "invalid",
    fields: [{ path: expect.stringMatching(/time$/) }],
  });
  await send({ turns: turns.slice(4) });
  await expect(page.getByRole("heading", { name: "Turn 1 of 6" })).toBeVisible();
  await expect(page.locator("#turn-5")).toContainText("Echoing");
  expect(await page.evaluate(() => scrollY)).toBe(30);
});
