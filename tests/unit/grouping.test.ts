import { expect, test } from "vitest";
import { likelyGroupKey } from "@/lib/transcript/grouping";

test("a tag of before and after is compared under any key, unless a usual key varies", () => {
  const phase = { key: "phase", values: ["after", "before"] };
  expect(likelyGroupKey([{ key: "domain", values: ["cars", "hotels"] }], 1)).toBe("none");
  expect(likelyGroupKey([phase], 1)).toBe("meta.phase");
  expect(likelyGroupKey([phase, { key: "variant", values: ["a", "b"] }], 1)).toBe("meta.variant");
});
