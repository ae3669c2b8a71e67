import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Turnstile } from "@/lib/server/db/embedded/turnstile";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The order in which a worker's queries (w) and a page's (p) run, when each takes 10 ms and follows the last. */
async function order(queries) {
  const turnstile = new Turnstile();
  let seen = "";
  for (const [name, count] of Object.entries(queries)) {
    (async () => {
      for (let left = count; left > 0; left--) {
        const leave = await turnstile.enter({ inBackground: name === "w" });
        seen += name;
        await wait(10).then(leave);
        await wait(2);
      }
    })();
  }
  await vi.runAllTimersAsync();
  return seen;
}

test("a page's queries run in a row, ahead of a worker's", async () => {
  expect(await order({ w: 4, p: 5 })).toBe("wpppppwww");
});

test("a worker still gets its turn while pages never stop", async () => {
  expect(await order({ w: 3, p: 100 })).toMatch(/^wp{30,40}wp{30,40}wp+$/);
});
