import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Turnstile } from "@/lib/server/db/embedded/turnstile";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The order in which a worker's queries (w) and a page's (p) run, when each follows the last. A page's take 10 ms. */
async function order(queries, workerMs) {
  const turnstile = new Turnstile();
  let seen = "";
  for (const [name, count] of Object.entries(queries)) {
    (async () => {
      for (let left = count; left > 0; left--) {
        const leave = await turnstile.enter({ inBackground: name === "w" });
        seen += name;
        await wait(name === "w" ? workerMs : 10).then(leave);
        await wait(2);
      }
    })();
  }
  await vi.runAllTimersAsync();
  return seen;
}

test("a page's queries run in a row, ahead of a worker's batches", async () => {
  expect(await order({ w: 4, p: 5 }, 100)).toBe("wpppppwww");
});

test("while pages never stop, a worker still has a quarter of the time, and its short queries hardly wait", async () => {
  expect(await order({ w: 3, p: 100 }, 100)).toMatch(/^wp{24,26}wp{24,26}wp+$/);
  expect(await order({ w: 4, p: 4 }, 1)).toBe("wpwpwpwp");
});

test("many idle queues look for work in one turn, between two of a page's queries", async () => {
  const turnstile = new Turnstile();
  let seen = "";
  for (const name of "pwwwwwp")
    void turnstile.enter({ inBackground: name === "w" }).then((leave) => {
      seen += name;
      return wait(2).then(leave);
    });
  await vi.runAllTimersAsync();
  expect(seen).toBe("pwwwwwp");
});
