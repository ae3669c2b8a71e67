import { range } from "d3-array";
import { randomBinomial, randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { findChanges } from "@/lib/trend/changes";
import { findShift } from "@/lib/trend/shift";
import { sensibleStep, stepsOver } from "@/lib/trend/steps";

const HOUR = 3_600_000;

test.each([
  ["day", "Europe/Paris", "2026-03-29T12:00Z", "2026-03-28T23:00Z", 23],
  ["day", "America/New_York", "2026-11-01T12:00Z", "2026-11-01T04:00Z", 25],
  ["day", "America/Santiago", "2026-09-06T12:00Z", "2026-09-06T04:00Z", 23],
  ["week", "Europe/Paris", "2026-03-29T21:59Z", "2026-03-22T23:00Z", 167],
  ["week", "UTC", "1970-01-01T00:00Z", "1969-12-29T00:00Z", 168],
  ["hour", "Asia/Kathmandu", "2026-03-01T10:00Z", "2026-03-01T09:15Z", 1],
  ["hour", "America/New_York", "2026-11-01T05:30Z", "2026-11-01T05:00Z", 1],
  ["hour", "America/New_York", "2026-11-01T06:30Z", "2026-11-01T06:00Z", 1],
  ["hour", "Australia/Lord_Howe", "2026-10-03T15:45Z", "2026-10-03T14:30Z", 1.5],
])("the %s in %s around %s starts at %s", (step, zone, time, start, hours) => {
  const moment = { start: Date.parse(time), end: Date.parse(time) + 1 };
  expect(stepsOver([moment], step, zone, 10)).toEqual([
    { start: Date.parse(start), end: Date.parse(start) + hours * HOUR },
  ]);
});

test("only the latest steps are kept, and the step suits the data", () => {
  const steps = stepsOver([{ start: 0, end: 1000 * HOUR }], "hour", "UTC", 2);
  expect(steps.map(({ start }) => start / HOUR)).toEqual([998, 999]);
  expect([sensibleStep(2, 500), sensibleStep(60, 900), sensibleStep(60, 90)]).toEqual(["hour", "day", "week"]);
  expect([sensibleStep(4, 112), sensibleStep(4, 2000), sensibleStep(1, 10)]).toEqual(["day", "hour", "hour"]);
});

const days = (flags) => flags.map((flagged) => ({ conversations: 100, flagged }));

test("a steady rate is seldom called a shift, and a rise from 5% to 15% nearly always is", () => {
  const binomial = randomBinomial.source(randomLcg(1));
  const found = (later) =>
    range(400).filter(() => findShift(days(range(30).map((day) => binomial(100, day < 27 ? 0.05 : later)())), 0.05));
  expect(found(0.05).length).toBeLessThanOrEqual(20);
  expect(found(0.15).length).toBeGreaterThan(380);
});

test("the latest shift is the one told, and an unfinished step shows no fall", () => {
  expect(findShift(days([5, 5, 5, 5, 40, 40, 40, 10]), 0.05)).toMatchObject({ since: 4, at: 7, rose: false });
  const ending = (flagged) =>
    findShift([...days([30, 30, 30]), { conversations: 100, flagged, unfinished: true }], 0.05);
  expect([ending(2), ending(70)?.rose]).toEqual([undefined, true]);
});

const changesOf = (size, usages) =>
  findChanges(
    Object.entries(usages).map(([value, counts]) => ({ value, counts })),
    Object.values(usages)[0].map(() => size),
  );

test("switches, rollbacks and trials are changes, and a steady mix is none", () => {
  expect(changesOf(2, { a: [2, 2, 0], b: [0, 0, 2] })).toEqual([{ at: 2, began: ["b"], ended: ["a"] }]);
  expect(changesOf(20, { a: [20, 8, 0, 20], b: [0, 12, 20, 0] })).toEqual([
    { at: 1, began: ["b"], ended: ["a"] },
    { at: 3, began: ["a"], ended: ["b"] },
  ]);
  expect(changesOf(40, { a: [40, 40, 30, 30], b: [0, 0, 10, 10] })).toEqual([{ at: 2, began: ["b"], ended: [] }]);
  expect(changesOf(2, { a: [2, 0, 1, 2, 0, 1], b: [0, 2, 1, 0, 2, 1] })).toEqual([]);
  const alternating = (first) => range(20).map((day) => (day % 2 === first ? 50 : 0));
  expect(changesOf(50, { a: alternating(0), b: alternating(1) })).toBeNull();
});
