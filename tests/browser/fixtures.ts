import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { newTeam } from "../support/team";

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: ({}, use) => use(JSON.parse(process.env.TEST_SITE)),
  baseURL: ({ site }, use) => use(site.url),
  team: async ({ site }, use) => use(await newTeam(site)),
  /** Any script error, or request to another host, fails the test. */
  page: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(site.url) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function signIn(page, { email, password }) {
  expect((await page.request.post("/api/session", { data: { email, password } })).ok()).toBe(true);
}

/** Waits for the page's scripts, which a key press or a dropped file needs. */
export async function visit(page, path) {
  await page.goto(path, { waitUntil: "networkidle" });
}

export async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** No axe violation in light or dark, and no sideways scroll on a phone. */
export async function expectAccessible(page) {
  const size = page.viewportSize();
  for (const [colorScheme, width] of [
    ["dark", 375],
    ["light", size.width],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ ...size, width });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    // Polled, since a page that is still changing can lack its title for a moment.
    const violations = async () =>
      (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    await expect.poll(violations).toEqual([]);
  }
}

/** Uploads a log through the API, and returns its dataset's id once it is classified. */
export async function addDataset(page, text) {
  const { id } = await (await page.request.post("/api/v1/datasets", { data: { name: "Bookings" } })).json();
  await page.request.post(`/api/v1/datasets/${id}/imports`, { data: Buffer.from(text) });
  await expect.poll(async () => (await (await page.request.get(`/api/v1/datasets/${id}`)).json()).status).toBe("ready");
  return id;
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Goes ahead in a dialog that asks first, which must have opened on its safe button. */
export async function confirm(page, name) {
  const dialog = page.getByRole("dialog").last();
  await expect(dialog.getByRole("button", { name: "Go back" })).toBeFocused();
  await dialog.getByRole("button", { name, exact: true }).click();
}
