import { range, sum } from "d3-array";
import { expect, test } from "vitest";
import { spreadOut } from "@/components/charts/layout";
import { wilson } from "@/lib/stats/intervals";
import { shareAtTurns, shareByTurns } from "@/lib/stats/own-turns";

const counts = (ends, more = {}) => ({
  agentEnds: ends,
  conversationEnds: ends,
  cleanEnds: ends,
  unscored: {},
  flags: {},
  firstFlags: {},
  ...more,
});
const ranges = (points) => points.map(({ from, to }) => `${from}-${to}`);

test("a tail of three conversations is pooled, and does not leap to 100%", () => {
  const points = shareAtTurns(counts({ 3: 97, 5: 2, 6: 1 }, { flags: { 3: 10, 6: 1 } }));
  expect(ranges(points)).toEqual(["1-1", "2-2", "3-6"]);
  expect(points[2]).toMatchObject({ flagged: 11, total: 107 });
});

test("one very long conversation neither stretches the axis nor claims a narrow band", () => {
  const points = shareAtTurns(counts({ 4: 50, 2500: 1 }, { flags: { 900: 1 } }));
  expect(points.at(-1)).toMatchObject({ from: 5, to: 2500, at: 5, conversations: 1, thin: true });
  expect(points.at(-1).high).toBeGreaterThan(wilson(0, 1).high);
});

test("a lone conversation is drawn to its end in a few points", () => {
  const points = shareAtTurns(counts({ 2500: 1 }));
  expect([points.length, sum(points, ({ total }) => total)]).toEqual([24, 2500]);
  expect(shareByTurns(counts({ 2500: 1 })).at(-1).to).toBe(2500);
});

test("a turn with no score has no point, and never counts as clean", () => {
  expect(ranges(shareAtTurns(counts({ 3: 30 }, { unscored: { 2: 30 } })))).toEqual(["1-1", "3-3"]);
  expect(shareAtTurns(counts({ 1: 2 }, { unscored: { 1: 2 } }))).toEqual([]);
});

test("conversations that end are censored, not counted as clean ever after", () => {
  const points = shareByTurns(counts({}, { firstFlags: { 1: 20, 2: 20 }, cleanEnds: { 1: 40, 2: 20 } }));
  expect(points.map(({ value }) => value)).toEqual([expect.closeTo(0.2), expect.closeTo(0.6)]);
});

test("lines that end together get names that do not overlap", () => {
  expect(spreadOut(range(3).fill(100).concat(20), 10)).toEqual([80, 90, 100, 20]);
});
