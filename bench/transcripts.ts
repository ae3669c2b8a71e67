import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { max, median, range } from "d3-array";
import { findChromium } from "@/scripts/chromium";
import { writeLog } from "./data";
import type { Server } from "./server";
import { p95, show, time } from "./timing";

const TURNS = 5000;
const LOADS = 5;

/** Opens a very long conversation, and one with a very long message, in a real browser. */
export async function measureTranscripts({ owner, folder }: Server): Promise<void> {
  const log = join(folder, "long.jsonl");
  await writeLog(log, TURNS, { shortest: TURNS, longest: TURNS });
  const contents = [
    "Send me the whole log.",
    "One more line of the log, with **stars** in it.\n".repeat(110_000),
    "Thanks.",
  ];
  await appendFile(
    log,
    JSON.stringify({ turns: contents.map((content, place) => ({ speaker: `agent ${place % 2}`, content })) }),
  );
  const id = await owner.newDataset("Long");
  await owner.upload(id, log);
  await owner.waitWhile(id, "importing", "classifying");
  const { rows } = await owner.json("GET", `/datasets/${id}/conversations?sort=turns`);

  const browser = await chromium.launch({ executablePath: await findChromium() });
  try {
    const page = await browser.newPage({ extraHTTPHeaders: owner.headers });
    for (const [place, name] of ["5,000 turns", "a 5 MB message"].entries()) {
      const loads = [];
      for (const _ of range(LOADS)) {
        await page.goto("about:blank");
        loads.push(
          await time(() => openUntilUsable(page, `${owner.url}/datasets/${id}/conversations/${rows[place].id}`)),
        );
      }
      show(
        `${name}, until a key works`,
        `median ${Math.round(median(loads) ?? 0)} ms, first ${Math.round(loads[0] ?? 0)} ms`,
      );
      const frames = await scrollFrames(page);
      show(
        `${name}, a frame while scrolling`,
        `p95 ${Math.round(p95(frames))} ms, longest ${Math.round(max(frames) ?? 0)} ms`,
      );
    }
  } finally {
    await browser.close();
  }
}

async function openUntilUsable(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: "domcontentloaded" });
  while ((await page.locator("[data-turn][aria-current]:not(#turn-1)").count()) === 0) await page.keyboard.press("j");
}

/** Scrolls 60 pixels a frame, and gives each frame's length. */
function scrollFrames(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    const frames = [];
    for (let last = await new Promise(requestAnimationFrame); frames.length < 300; ) {
      scrollBy(0, 60);
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      last = now;
    }
    return frames;
  });
}
