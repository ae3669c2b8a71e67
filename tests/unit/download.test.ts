import { afterEach, expect, test, vi } from "vitest";
import { download } from "@/app/_http/download";

const respond = (parts) => download({ name: "a", format: "csv", parts }, { csv: "text/csv" });

afterEach(() => vi.useRealTimers());

test("parts of any size arrive whole and in order", async () => {
  const parts = ["é", "", "x".repeat(300_000), "😀", "end"];
  expect(await respond(parts).text()).toBe(parts.join(""));
});

test("a download that has little to send still starts at once, and stops when it is cancelled", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  let made = 0;
  async function* sparse() {
    yield "header";
    for (; made < 10_000; made++) {
      vi.advanceTimersByTime(10);
      yield "";
    }
  }
  const reader = respond(sparse()).body.getReader();
  expect(String((await reader.read()).value)).toBe("header");
  await reader.cancel();
  expect(made).toBeLessThan(100);
});
