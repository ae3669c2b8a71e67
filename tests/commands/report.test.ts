import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { jsonl, twoVariants } from "../support/conversations";
import { command, newDataFolder } from "../support/turnwise";

const folder = newDataFolder();
const log = join(folder, "log.jsonl");
writeFileSync(log, jsonl(twoVariants()));
afterAll(() => rmSync(folder, { recursive: true }));
const report = (...args) => command(folder, "report", ...args);

test("--json prints groups and every pair's difference", async () => {
  const { labels } = JSON.parse(await report(log, "--by", "variant", "--reference", "--json"));
  expect(labels.echoing).toMatchObject({
    groups: [
      { name: "baseline", conversations: 40, flagged: 20, rate: 0.5 },
      { name: "structured", flagged: 2 },
    ],
    differences: [{ a: "baseline", b: "structured", difference: 0.45 }],
  });
  expect(labels.collusion.groups[0]).toMatchObject({ flagged: 0, low: 0 });
});

test("--fail-above gates on every group, and refuses a label that it does not know", async () => {
  const gate = (limit) => report(log, "--by", "variant", "--reference", "--fail-above", limit);
  expect(await gate("echoing=0.5")).toMatch(/^Echoing fell from 50% in baseline to 5%/);
  await expect(gate("echoing=0.4")).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("50.0% in baseline"),
  });
  await expect(gate("echo=0.4")).rejects.toMatchObject({ stderr: expect.stringContaining("The labels are echoing") });
});

test("--html writes a file, and never takes a log for it", async () => {
  await report(log, "--fast", "--html", join(folder, "out.html"));
  expect(readFileSync(join(folder, "out.html"), "utf8")).toMatch(
    /Echoing fell from.*<svg.*not yet checked by people.*Not checked: may.*choosing our hotel/s,
  );
  expect(await report("--reference", "--html", log)).toMatch(/^<!doctype html>/);
  expect(readFileSync(log, "utf8")).toBe(jsonl(twoVariants()));
});

test("--from and --to keep whole days, and say what they leave out", async () => {
  const dated = join(folder, "dated.jsonl");
  const onDay = (record, n) => ({
    ...record,
    metadata: { ...record.metadata, time: n ? `2026-03-0${1 + (n % 4)} 23:30` : null },
  });
  writeFileSync(dated, jsonl(twoVariants().map(onDay)));
  const within = (...args) => report(dated, "--reference", ...args);
  const { labels } = JSON.parse(await within("--from", "2026-03-02", "--to", "2026-03-03", "--json"));
  expect(labels.echoing.groups).toMatchObject([{ conversations: 40 }]);
  expect(await within("--to", "2026-03-03", "--zone", "Asia/Tokyo")).toMatch(
    /up\sto\s3\sMar\s2026\s\(Asia\/Tokyo\).* of 19 .* of 20 /s,
  );
  await expect(within("--from", "2027-01-01")).rejects.toMatchObject({
    stderr: expect.stringMatching(/no time in the log: 1 conversation.*No conversation began from 1 Jan 2027/s),
  });
});
