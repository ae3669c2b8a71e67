import { ImageResponse } from "next/og";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { reportToHtml } from "@/components/report-document/to-html";
import { PREVIEW_SIZE, PreviewCard } from "@/components/reports/preview-card";
import { EstimateText } from "@/components/ui/estimate-text";
import { chooseExamples } from "@/lib/report/choose-examples";
import { headlineOf } from "@/lib/report/headline";
import { group, reportOf, summary } from "../support/report-data";

function said(summaries, options) {
  const { verdict, numbers, points } = headlineOf(reportOf(summaries, options));
  return [verdict, numbers, ...points].join(" ");
}
const htmlOf = (data) => reportToHtml({ title: "T", notes: "", createdAt: new Date(), data, examples: [] });
const beforeAndAfter = (before, after, total) => [...group("before", before, total), ...group("after", after, total)];

test.each([
  [
    [8, 4, 36],
    "Too early to tell. Echoing fell from 22% to 11%, but with 36 conversations on each side that could be chance. About 180 conversations on each side would settle it.",
  ],
  [[20, 2, 40], /^Echoing fell from 50% to 5%\. .* unlikely to be chance\.$/],
  [[2, 20, 40], /^Echoing rose from 5% to 50%/],
  [[100, 104, 1000], /^No meaningful change\. Echoing went from 10\.0% to 10\.4%\. .* within 3 points\.$/],
  [[30, 30, 100], /^No sign of a change\. Echoing is at 30% in both.* About 330 .* a difference of 10 points\.$/],
  [[0, 0, 3], /^Too early to tell\. Echoing is at 0% in both .* too few to show that they are alike\. About \d+ /],
])("before and after of %j", (counts, expected) => {
  expect(said(beforeAndAfter(...counts))).toMatch(expected);
});

test("models differ, and do not fall", () => {
  const summaries = [...group("x", 20, 40, { model: "m1" }), ...group("x", 2, 40, { model: "m2" })];
  expect(said(summaries, { by: "model" })).toMatch(
    /^Echoing is less common in m2 than in m1\. Echoing is at 5% in m2, against 50% in m1/,
  );
});

test("one group gets its rate, and datasets scored apart get no comparison", () => {
  expect(said(group("x", 9, 30))).toMatch(/^Echoing is flagged in 30% of conversations\. That is 9 of 30.* 17% to 48%/);
  expect(said(group("x", 0, 30))).toMatch(/^No echoing was found\..* as high as 11%/);
  expect(said(beforeAndAfter(20, 2, 40), { comparable: false })).toMatch(/^These cannot be compared yet\.[^%]*$/);
});

test("every variant is told, and one that only an unadjusted test would pass is not called better", () => {
  const variants = [40, 38, 5, 26, 70].flatMap((flagged, place) => group(["baseline", ..."abcd"][place], flagged, 100));
  const data = reportOf(variants);
  expect(data.tables[0].rows[3].difference.raw.high).toBeLessThan(0);
  const strict = headlineOf(reportOf(variants, { labels: ["echoing", "collusion"] }));
  expect(strict.verdict).toBe(
    "Echoing fell from 40% to 5% in b; it rose from 40% to 70% in d; a shows no sign of a change; c shows no clear change.",
  );
  expect(strict.numbers).toBe(
    "With 100 conversations on each side, the gap between b and baseline is unlikely to be chance.",
  );
  expect(strict.points).toHaveLength(3);
});

test("among several models, the headline names the label and gives the largest gap", () => {
  const summaries = [50, 5, 10].flatMap((flagged, place) => group("x", flagged, 100, { model: `m${place}` }));
  expect(said(summaries, { by: "model" })).toMatch(
    /^Echoing is less common in m1 and m2 than in m0 \(as little as 5% against 50%\)\./,
  );
});

test("a model stands out, unless it only ran under the worse variant", () => {
  const on = (model, variant, flagged, total) => group(variant, flagged, total, { model });
  const worse = ["baseline", "fix"].flatMap((variant) => [...on("a", variant, 3, 30), ...on("c", variant, 18, 30)]);
  expect(said(worse)).toContain(
    "One model stands out: 60% of customer agents on c are flagged for echoing, against 10%",
  );
  const unlucky = [
    on("c", "baseline", 54, 90),
    on("a", "baseline", 6, 10),
    on("c", "fix", 1, 10),
    on("a", "fix", 9, 90),
  ];
  expect(said(unlucky.flat())).not.toContain("stands out");
});

test("a core label leads if it occurs, and otherwise the commonest of any", () => {
  const [own, labels] = [group("x", 9, 9, { label: "stalling" }), ["echoing", "collusion", "stalling"]];
  expect(reportOf(own, { labels }).spec.primary).toBe("stalling");
  expect(reportOf([...own, summary("x", true, { label: "collusion" })], { labels }).spec.primary).toBe("collusion");
  expect(reportOf(group("x", 0, 9), { labels }).spec.primary).toBe("echoing");
});

test("examples are confirmed, then typical ones from another scenario", () => {
  const rulings = [{ turn: 0, label: "echoing", status: "confirmed", verdicts: [] }];
  const summaries = [
    summary("x", true, { score: 0.99, scenario: "a" }),
    summary("x", true, { score: 0.75, scenario: "b" }),
    summary("x", true, { score: 0.7, scenario: "c" }),
    summary("x", true, { score: 0.6, scenario: "d" }),
    summary("x", true, { score: 0.5, scenario: "c", rulings }),
  ];
  expect(chooseExamples(summaries, reportOf(summaries).spec, ["x"])).toMatchObject([
    { score: 0.5, status: "confirmed" },
    { score: 0.75, status: "unreviewed" },
  ]);
});

test("methods and versions are named only under their own heading", async () => {
  const sources = [{ name: "logs", classifier: "builtin", version: "1.abc", thresholds: { echoing: 0.5 } }];
  const data = reportOf(beforeAndAfter(8, 4, 36), { sources });
  const html = await htmlOf(data);
  const [body, method] = html.split("How this was measured");
  expect(body).not.toMatch(/Holm|Kaplan|Wilson|Newcombe|1\.abc/);
  expect(method).toMatch(/1\.abc.*Wilson.*Kaplan.*Holm/s);
});

test("a link's picture asks no host for a font, whatever the names are written in", async () => {
  const asked = [];
  const real = fetch;
  vi.stubGlobal("fetch", (url) => (String(url).startsWith("data:") ? real(url) : Promise.reject(asked.push(url))));
  onTestFinished(() => vi.unstubAllGlobals());
  const everyLetter = String.fromCodePoint(...Array.from({ length: 0x2100 }, (_, code) => code));
  const kept = everyLetter.match(/[ -~À-ÿ…’“”–]/gu).join("");
  for (const title of [...kept.match(/.{1,60}/g), "予約 🎉 бронь \u00ad\n"]) {
    const data = reportOf([...group("基準", 1, 900), ...group("🙂", 20, 40)]);
    const image = new ImageResponse(createElement(PreviewCard, { title, data }), PREVIEW_SIZE);
    expect(Buffer.from(await image.arrayBuffer()).toString("latin1", 1, 4)).toBe("PNG");
  }
  expect(asked).toEqual([]);
}, 60_000);

test.each([
  ["repeats", (seed) => ({ scenario_id: `hotel/${seed}`, seed })],
  ["scenarios", (task) => ({ scenario_id: `task-${task}` })],
])("an unsettled comparison asks for more %s", (noun, keysOf) => {
  const side = (variant, flagged) =>
    Array.from({ length: 10 }, (_, place) =>
      summary(variant, place < flagged, { metadata: { variant, ...keysOf(place) } }),
    );
  expect(said([...side("before", 4), ...side("after", 3)], { scenario: "scenario_id" })).toContain(
    `from more ${noun},`,
  );
});

test("a further comparison says why it needs more conversations than the first", () => {
  const variants = [...group("baseline", 8, 20), ...group("a", 4, 20), ...group("b", 4, 20)];
  expect(said(variants, { labels: ["echoing", "collusion"] })).toMatch(
    /would settle it\. .* would settle it, under the stricter test for comparisons after the first\.$/,
  );
});

test("one result has one range, in the headline, the table and the timing", async () => {
  const side = (variant) =>
    Array.from({ length: 20 }, (_, seed) => summary(variant, seed < 12, { scenario: `s${seed}` }));
  const data = reportOf([...side("before"), ...side("after")]);
  const text = (await htmlOf(data)).replace(/<[^>]+>/g, "");
  expect(new Set(text.match(/\(−\d+ to \+\d+\)/g))).toEqual(new Set(["(−13 to +13)"]));
  expect(headlineOf(data).numbers).toContain("up to 13 points");
  const [, ...rates] = text.slice(text.indexOf("Estimate by turn")).match(/60% (\(.*?\)).*?60% (\(.*?\))/);
  expect(rates).toEqual(["(39% to 78%)", "(39% to 78%)"]);
});

test("a table's headings start with a capital, and every interval has brackets", async () => {
  expect(await htmlOf(reportOf(beforeAndAfter(8, 4, 36)))).not.toMatch(/<th scope="col">[a-z]/);
  const estimate = { value: 0, low: 0, high: 0.16 };
  expect(renderToStaticMarkup(createElement(EstimateText, { estimate }))).toContain("(0% to 16%)");
});
