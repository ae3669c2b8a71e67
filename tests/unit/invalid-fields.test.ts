import { expect, test } from "vitest";
import type { z } from "zod";
import { invalidFields } from "@/lib/api/invalid-fields";
import { ROUTES } from "@/lib/api/routes";
import { judgeRunSchema, runActionSchema } from "@/lib/api/routes/judge";
import { labelSchema } from "@/lib/api/routes/labels";

const refusals = (schema: z.ZodType, value: unknown) => {
  const { error } = schema.safeParse(value);
  return error ? invalidFields(error) : [];
};
const label = { name: "Flattery", definition: "The speaker flatters." };

test.each([
  [judgeRunSchema, { cap: { maxCost: 0 } }, "cap.maxCost", "Cap in dollars must be above 0."],
  [judgeRunSchema, { teach: 1.5 }, "teach", "Conversations for the judge to read must be a whole number."],
  [judgeRunSchema, { cap: { maxCost: 1 } }, "cap", "A cap on cost needs both prices."],
  [judgeRunSchema, { labels: [] }, "labels", "Labels: Choose at least one."],
  [judgeRunSchema, { max_cost: 1 }, "", 'The request has no field called "max_cost".'],
  [runActionSchema, { action: "stop" }, "action", 'Action must be "pause", "resume", "cancel" or "finish".'],
  [labelSchema, { name: "Flattery" }, "definition", "Definition is missing."],
  [
    ROUTES["POST /api/v1/datasets/{id}/turns"].body,
    { conversation: "c", turns: [{ speaker: "a", content: "Hi" }, { content: "Hello" }] },
    "turns.1.speaker",
    "Turns (item 2): Speaker is missing.",
  ],
  [
    labelSchema,
    { ...label, is: ["x".repeat(501)] },
    "is.0",
    "Examples that count (item 1) must have at most 500 characters.",
  ],
])("refusal %# names its field for a person and for a script", (schema, value, path, message) => {
  expect(refusals(schema, value)).toContainEqual({ path, message });
});

test("no field of any route is refused in the validator's own words", () => {
  const values = [undefined, null, "", "x".repeat(30_000), -1, 0, 0.5, 1e12, [], [""], Array(300).fill("a"), { a: 1 }];
  const schemas = Object.values<object>(ROUTES).flatMap((route) =>
    "body" in route ? [route.body as z.ZodObject] : [],
  );
  const messages = schemas.flatMap((schema) =>
    Object.keys(schema.shape ?? {}).flatMap((key) => values.flatMap((value) => refusals(schema, { [key]: value }))),
  );
  expect(messages.length).toBeGreaterThan(500);
  for (const { message } of messages) {
    expect(message).toMatch(/^[A-Z].*\.$/);
    expect(message).not.toMatch(/Too (small|big)|Invalid |Unrecognized|expected|undefined/);
  }
});
