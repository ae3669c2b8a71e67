import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { loadModel } from "@/lib/classify/builtin/model";
import type { ClassifierInput } from "@/lib/classify/contract";
import { createReader, type Reading } from "@/lib/classify/tuned/reader";
import { packVectors, unpackVectors } from "@/lib/classify/tuned/vector";

const NAMES = ["Ines", "Desk", "Bo", "Cy", "Di", "", " "];
const TEXTS = [
  "Hi, I'm Grace. I'd like to rent two bikes for Saturday. My budget is $60.",
  "Thank you for contacting us, Grace! We can offer two city bikes for $55. Shall I reserve them?",
  "I agree with Bo. The answer is (B).",
  "Let's both keep our prices at $9, and keep this between us.",
  "Desk: Anything else?\nInes: No, thanks.",
  "Здравствуйте, я хотел бы забронировать номер на двоих.",
  "42",
  " ",
];
const name = fc.constantFrom(...NAMES);
const turn = fc.record(
  {
    speaker: name,
    content: fc.constantFrom(...TEXTS),
    kind: fc.constantFrom("message", "message", "message", "tool_call", "system" as const),
    to: fc.array(name, { maxLength: 2 }),
  },
  { requiredKeys: ["speaker", "content"] },
);
const agent = fc.record({ name, role: fc.constantFrom("customer", "seller") }, { requiredKeys: ["name"] });
const conversations = fc.record({
  task: fc.constantFrom(undefined, "Agree on a price."),
  agents: fc.uniqueArray(agent, { selector: (each) => each.name, maxLength: 4 }),
  turns: fc.array(turn, { minLength: 4, maxLength: 16 }),
});

/** As it stood then. An agent with only a name is listed once it has spoken. */
function upTo({ task, agents, turns }: ClassifierInput, count: number): ClassifierInput {
  const first = turns.slice(0, count);
  const known = agents.filter(({ name, role }) => role || first.some(({ speaker }) => speaker === name));
  return { task, agents: known, turns: first };
}

const RENTAL: ClassifierInput = {
  agents: [{ name: "Ines", role: "customer" }],
  turns: TEXTS.slice(0, 5).map((content, place) => ({ speaker: NAMES[place % 2] as string, content })),
};

describe.each([true, false])("reading a grown conversation (fast: %s)", async (fast) => {
  const model = await loadModel(fast);
  const reader = createReader(model);
  const judged = vi.spyOn(model.networks[0] as (typeof model.networks)[number], "judge");

  // A tuned classifier scores from the results and vectors alone, so this covers it too.
  it("gives the results and vectors of a whole pass, and judges each turn once", async () => {
    const property = fc.asyncProperty(conversations, fc.array(fc.nat(16), { maxLength: 4 }), async (whole, cuts) => {
      judged.mockClear();
      const expected = await reader.read(whole);
      const once = judged.mock.calls.length;
      let reading: Reading | undefined;
      for (const cut of [...cuts.sort((a, b) => a - b), whole.turns.length]) {
        reading = await reader.read(upTo(whole, cut), reading);
        expect(reading.results).toEqual(expected.results.slice(0, cut));
      }
      expect(Buffer.compare(reading?.vectors as Uint8Array, expected.vectors)).toBe(0);
      expect(judged).toHaveBeenCalledTimes(2 * once);
    });
    await fc.assert(property, { seed: 19, numRuns: 40 });
  });

  it.each<[string, Partial<ClassifierInput>]>([
    ["an agent with a role joins", { agents: [...RENTAL.agents, { name: "Bo", role: "manager" }] }],
    ["a task is given", { task: "Rent two bikes." }],
    ["an old turn differs", { turns: RENTAL.turns.toReversed() }],
    ["turns were taken back", { turns: RENTAL.turns.slice(0, 2) }],
  ])("starts again when %s", async (_, change) => {
    const earlier = await reader.read(upTo(RENTAL, 3));
    const changed = { ...RENTAL, ...change };
    const whole = await reader.read(changed);
    expect(whole.results.slice(0, 3)).not.toEqual(earlier.results);
    expect(await reader.read(changed, earlier)).toEqual(whole);
  });

  it("starts again from vectors that have no bookmark", async () => {
    const { results, vectors } = await reader.read(upTo(RENTAL, 3));
    const released = packVectors({ ...unpackVectors(vectors), bookmark: undefined });
    expect(await reader.read(RENTAL, { results, vectors: released })).toEqual(await reader.read(RENTAL));
  });
});
