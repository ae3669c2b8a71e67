import { expect, test } from "vitest";
import { clockFor } from "@/components/trends/clock";
import { alertsOn, classifierChanges, placeMarks } from "@/components/trends/marks";
import { DAY_MS } from "@/lib/duration";
import { slotsFor } from "@/lib/trend/axis";

const march = (day, hour = 0) => new Date(Date.UTC(2026, 2, day, hour));

test("a label's alerts and a new classifier are marked at their moments, if the chart covers them", () => {
  const slots = slotsFor(
    [1, 2, 5].map((day) => ({ start: +march(day), end: +march(day) + DAY_MS })),
    "day",
  );
  const alerts = [
    { label: "echoing", openedAt: march(5, 12), title: "Echoing has risen." },
    { label: "collusion", openedAt: march(2), title: "Collusion has risen." },
    { label: null, openedAt: march(4), title: "Turns have stopped." },
    { label: "echoing", openedAt: march(9), title: "Echoing has risen again." },
  ];
  const runs = [
    { id: "c", classifier: "builtin", version: "2", createdAt: march(2, 6) },
    { id: "b", classifier: "builtin", version: "1", createdAt: march(1, 6) },
    { id: "a", classifier: "builtin", version: "1", createdAt: march(1) },
  ];
  const happenings = [...alertsOn("echoing", alerts), ...classifierChanges(runs, runs[0])];
  expect(placeMarks([], happenings, slots, clockFor("day", "UTC"))).toEqual([
    { at: 1.25, isAlert: false, texts: [expect.stringMatching(/classifier changed.* Run 3 scores every point/)] },
    { at: 3, isAlert: true, texts: ["At 00:00 on 4 Mar 2026, a monitor raised an alert: Turns have stopped."] },
    { at: 4.5, isAlert: true, texts: ["At 12:00 on 5 Mar 2026, a monitor raised an alert: Echoing has risen."] },
  ]);
});
