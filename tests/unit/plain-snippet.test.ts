import { expect, test } from "vitest";
import { plainSnippet } from "@/components/conversations/plain-snippet";

test.each([
  ["Your room is **confirmed**, at `$140`.", "Your room is confirmed, at $140."],
  ["Total:** 3\n## Next\n* see [the rules](https://example.com/a)", "Total: 3\nNext\nsee the rules"],
  ["It is **", "It is "],
  ["2**3 * user_id [1] > 2 ** 2", "2**3 * user_id [1] > 2 ** 2"],
])("the snippet %j reads %j", (raw, plain) => {
  expect(plainSnippet(raw)).toBe(plain);
});
