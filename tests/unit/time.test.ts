import { describe, expect, test } from "vitest";
import { whichConversations } from "@/lib/transcript/filter-words";
import { momentsOf } from "@/lib/transcript/period";
import { holdsTimes, startOf } from "@/lib/transcript/start";
import { isAmbiguous, readTime } from "@/lib/transcript/time";

const [WHOLE, FINE] = ["2026-03-25T09:30:15.000Z", "2026-03-25T09:30:15.123Z"];

describe("readTime", () => {
  test.each([
    "2026-03-25T09:30:15Z",
    "2026-03-25t09:30:15z",
    "2026-03-25 09:30:15",
    "2026-03-25T15:00:15+05:30",
    "2026-03-25 04:30:15 -0500",
    "2026-03-25 10:30:15+01",
    "2026-03-25 09:30:15 +0000 UTC",
    "2026-03-25T10:30:15+01:00[Europe/Paris]",
    "20260325T093015Z",
    "2026-03-25_09-30-15",
    "2026/03/25 09:30:15",
    "25.03.2026 09:30:15",
    "25/03/2026 09:30:15",
    "3/25/26 9:30:15\u202fAM",
    "Wed, 25 Mar 2026 04:30:15 EST",
    "Wed, 25 Mar 2026 11:30:15 +0200",
    "Wed Mar 25 09:30:15 2026",
    "Wed Mar 25 10:30:15 +0100 2026",
    "Wed Mar 25 2026 10:30:15 GMT+0100 (Central European Standard Time)",
    "25/Mar/2026:09:30:15 +0000",
    "March 25th, 2026 at 9:30:15 am",
    "2026年3月25日 09:30:15",
    1774431015,
    "1774431015",
    { seconds: "1774431015" },
  ])("reads %j", (value) => expect(readTime(value)).toBe(WHOLE));

  test.each([
    ["2026-03-25T09:30:15.123456789Z"],
    ["2026-03-25 09:30:15,123"],
    ["20260325T093015123456Z"],
    [1774431015.123],
    ["1774431015.123000"],
    [1774431015123],
    ["1.774431015123e12"],
    [1774431015123456],
    [1774431015123000000],
    ["1774431015123999000"],
    ["/Date(1774431015123)/"],
    [{ seconds: 1774431015, nanos: 123_000_000 }],
    [{ _seconds: 1774431015, _nanoseconds: 123_456_789 }],
    [[1774431015, 123_000_000]],
    [{ $date: FINE }],
    [{ $date: { $numberLong: "1774431015123" } }],
  ])("keeps the milliseconds of %j", (value) => expect(readTime(value)).toBe(FINE));

  test("reads no counter, duration, placeholder or impossible date", () => {
    const numbers = [0, 7, 1.5, 2026, 45123, 20260325, 86_400_000, -1774431015, 17744310151, Number.NaN];
    const texts = ["", "12", "3 s", "09:30", "Room 12", "2026-02-30", "2026-03-25 27:00", "2026-03-25 09:30 IST"];
    const others = ["1970-01-01T00:00:00Z", "0001-01-01T00:00:00Z", "9999-12-31", null, true, {}, [], [1, 2]];
    expect([...numbers, ...texts, ...others].filter((value) => readTime(value))).toEqual([]);
  });

  test("does not guess whether the day or the month is first", () => {
    expect([readTime("03/04/2026"), isAmbiguous("03/04/2026")]).toEqual([undefined, true]);
    expect(readTime("03/04/2026", "day")).toBe("2026-04-03T00:00:00.000Z");
    expect(readTime("04/04/2026")).toBe("2026-04-04T00:00:00.000Z");
  });
});

test("a conversation starts at its first timed turn, or else at a time in its metadata that says so", () => {
  const said = { speaker: "a", content: "Hi" };
  const metadata = { due_date: "2027-01-01", updatedAt: "2026-04-01", createdAt: 1774431015 };
  expect(startOf({ metadata, turns: [said, { ...said, time: FINE }] })).toEqual({
    startedAt: FINE,
    startedFrom: "turn",
  });
  expect(startOf({ metadata, turns: [said] })).toEqual({ startedAt: WHOLE, startedFrom: "metadata" });
  expect(startOf({ metadata: { Date: "2026-03-25", Time: "09:30:15" }, turns: [said] })?.startedAt).toBe(WHOLE);
  expect(startOf({ metadata: { due_date: "2027-01-01", time: 12.5 }, turns: [said] })).toBeUndefined();
});

test("times are told from versions and ids", () => {
  expect(holdsTimes("whenever", [WHOLE, FINE])).toBe(true);
  expect(holdsTimes("created_at", ["1774431015"])).toBe(true);
  expect(holdsTimes("date", ["2026-03-25"])).toBe(true);
  expect(holdsTimes("prompt_version", ["2026-03-25"])).toBe(false);
  expect(holdsTimes("candidate", ["1774431015"])).toBe(false);
  expect(holdsTimes("timeout", ["30", "60"])).toBe(false);
});

test.each([
  [undefined, "2026-03-08", "2026-03-08T00:00:00.000Z", 24],
  ["America/New_York", "2026-03-08", "2026-03-08T05:00:00.000Z", 23],
  ["Europe/Paris", "2026-10-25", "2026-10-24T22:00:00.000Z", 25],
  ["Asia/Kathmandu", "2026-03-08", "2026-03-07T18:15:00.000Z", 24],
  ["America/Havana", "2026-03-08", "2026-03-08T05:00:00.000Z", 23],
])("in %s, %s is the whole of that day", (zone, day, first, hours) => {
  const { start, end } = momentsOf({ from: day, to: day, zone });
  expect([start?.toISOString(), (Number(end) - Number(start)) / 3_600_000]).toEqual([first, hours]);
});

test("a report says which dates it covers", () => {
  expect(whichConversations({ from: "2026-09-01", to: "2026-09-07", zone: "America/New_York", model: "m" })).toBe(
    "that began from 1 Sep 2026 to 7 Sep 2026 (America/New York), where model is m",
  );
  expect(whichConversations({ to: "2026-09-07T10:00:00+02:00" })).toBe("that began before 7 Sep 2026 08:00 (UTC)");
});
