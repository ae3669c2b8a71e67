import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { describeProblem, textsIn, withValue } from "@/lib/experiment/draft";
import { draftFrom } from "@/lib/experiment/draft-from-conversation";
import { castOf } from "@/lib/experiment/from-conversation";
import { asPlainText, fillIn } from "@/lib/experiment/placeholders";
import { checkScenario, parseScenario, SCENARIO_SHAPE } from "@/lib/experiment/scenario";
import { previewScenario } from "@/lib/experiment/scenario-preview";
import { decodeScenario, writeYaml } from "@/lib/experiment/scenario-yaml";
import { shippedScenarios } from "@/lib/experiment/shipped";
import { drawValues } from "@/lib/experiment/values";

const shipped = await shippedScenarios();
const HOTEL = shipped.get("hotel-booking");
const problemsIn = (source) => checkScenario(source).problems.map(describeProblem);

const SMALL = `name: small
task: Sell a {item}.
turnLimit: 4
agents:
  - { name: A, role: buyer, goal: Buy. }
  - { name: B, role: seller, goal: Sell. }
completion:
  kind: deal
  priceOf: it
  buyer: { agent: A, limit: "{most}" }
  seller: { agent: B, limit: 3 }
values:
  item: [lamp, kettle]
  most: { min: 5, max: 9 }
`;

const AWKWARD = [
  "no",
  "null",
  "~",
  "1e3",
  "007",
  ": ",
  " #",
  "- ",
  "\n",
  "\n\n  ",
  "\r\n",
  "\t",
  "'",
  '"',
  "\\",
  "{a}",
  "{",
  "}",
].concat(["&a", "*a", "|", ">", "---", "%", "<<", "é", "日本", "😀", "\u2028", "\u0085", "\0", "\uFEFF", " ", "word"]);

function drawing(seed) {
  const random = randomLcg(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const text = () => Array.from({ length: 1 + pick([0, 1, 3, 8]) }, () => pick(AWKWARD)).join("");
  /** It follows the schema, so it covers any field or kind of completion that is added. */
  function fill(shape) {
    if (shape.oneOf) return fill(pick(shape.oneOf));
    if (shape.const) return shape.const;
    if (shape.enum) return pick(shape.enum);
    if (shape.format === "agent") return pick(["A", "B"]);
    if (shape.format === "amount") return pick([2.5, "7", "{n}"]);
    if (shape.type === "string") return `x${asPlainText(text())}x`;
    if (shape.type === "boolean") return pick([true, false]);
    if (shape.type === "array") return [fill(shape.items), fill(shape.items)];
    if (shape.type !== "object") return pick([1, 20]);
    const given = Object.entries(shape.properties ?? {}).filter(
      ([key]) => shape.required?.includes(key) || random() < 0.6,
    );
    return Object.fromEntries(given.map(([key, inner]) => [key, fill(inner)]));
  }
  function scenario() {
    const made = fill(SCENARIO_SHAPE);
    const agents = made.agents.map((agent, place) => ({ goal: "Win.", ...agent, name: "AB"[place] }));
    return { ...made, agents, values: { n: { min: 1, max: 9 }, s: [text(), 4], r: [{ f: text() }, { f: 0.5 }] } };
  }
  return { text, scenario };
}

test("any scenario comes back from YAML as it went in, written afresh or over another", () => {
  const { scenario } = drawing(0.2);
  const kinds = new Set();
  let earlier = HOTEL;
  for (let round = 0; round < 80; round++) {
    const made = scenario();
    kinds.add(made.completion.kind);
    earlier = writeYaml(made, earlier);
    expect(parseScenario(writeYaml(made))).toEqual(made);
    expect(parseScenario(earlier)).toEqual(made);
  }
  expect(kinds.size).toBe(SCENARIO_SHAPE.properties.completion.oneOf.length);
});

test.each([...shipped])("%s passes its checks, and an edit changes only what was edited", (name, source) => {
  expect(parseScenario(source).name).toBe(name);
  expect(previewScenario(source, 1).problems).toEqual([]);
  expect(writeYaml(parse(source), source)).toBe(source);
  const edited = writeYaml({ ...parse(source), turnLimit: 77 }, `# Mine\n${source}`);
  expect(parse(edited)).toEqual({ ...parse(source), turnLimit: 77 });
  expect(edited.match(/^ *#.*/gm)).toEqual(`# Mine\n${source}`.match(/^ *#.*/gm));
});

test("editing what an alias points to leaves the alias's value alone", () => {
  const source = SMALL.replace("goal: Buy.", "goal: &same Trade.").replace("goal: Sell.", "goal: *same");
  const edited = writeYaml(withValue(parse(source), ["agents", 0, "goal"], "Buy."), source);
  expect(parseScenario(edited).agents.map(({ goal }) => goal)).toEqual(["Buy.", "Trade."]);
});

test.each([
  ["a mark and CRLF", Buffer.from(`\uFEFF${SMALL.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", Buffer.from(`\uFEFF${SMALL}`, "utf16le")],
  ["document markers", Buffer.from(`---\n${SMALL}...\n`)],
  ["a tab after a colon", Buffer.from(SMALL.replace("turnLimit: ", "turnLimit:\t"))],
  ["JSON indented with tabs", Buffer.from(JSON.stringify(parse(SMALL), null, "\t"))],
])("a file with %s is read", (_, bytes) => {
  expect(parseScenario(decodeScenario(bytes))).toEqual(parse(SMALL));
});

test("a file in another encoding is refused at its line", () => {
  expect(() => decodeScenario(Buffer.from(SMALL.replace("Sell a", "Café"), "latin1"))).toThrow(/^Line 2: .*UTF-8/);
});

test.each([
  ["  priceOf", "\tpriceOf", /^Line 9: .*tab/],
  ["turnLimit: 4", "turnLimit: 4\nturnLimit: 5", /^Line 4: .*twice/],
  ["values:", "---\nvalues:", /^Line 12: .*second document/],
  ["Sell a {item}.", "Note: sell", /^Line 2: .*quotes/],
  ["Sell a {item}.", "{item} is for sale.", /^Line 2: .*quotes/],
  ['"{most}"', "{most}", /^Line 10, completion.buyer.limit: Put \{most\} in quotes/],
  ["Sell a {item}.", "&a [*a]", /alias/],
  ["{item}", "{itme}", /^Line 2, task: \{itme\} is not among the values/],
  ["agent: B", "agent: C", /^Line 11, completion.seller.agent: No agent is named "C"/],
  ["limit: 3", "limit: cheap", /^Line 11, completion.seller.limit: It must be a number\./],
  ["{ min: 5, max: 9 }", "[5, lots]", /^Line 10, completion.buyer.limit: .*can come to "lots"/],
  ["min: 5", "min: 50", /^Line 14, values.most: The least/],
  ["turnLimit: 4", "turnLimit: four", /^Line 3, turnLimit: It must be a number/],
  ["role: seller, ", "", /^Line 6, agents.1.role: It is missing/],
  ["role: seller", "role: seller, apiKey: k", /^Line 6, agents.1.apiKey: .*no such field/],
  ["kind: deal", "kind: dael", /^Line 8, completion.kind: Use one of deal, /],
  [/.*/s, "# Nothing\n", /^The file: It is empty/],
])("%s changed to %j has one problem, with its place and cause", (from, to, problem) => {
  expect(problemsIn(SMALL.replace(from, to))).toEqual([expect.stringMatching(problem)]);
});

test("problems are given all at once, with one that only some seeds would meet", () => {
  const draft = { ...parse(SMALL), task: "{item.size}", turnLimit: "", order: ["A", "Z"] };
  const { problems } = previewScenario(withValue(draft, ["values", "item"], [{ size: 1 }, { colour: "red" }]), 1);
  expect(problems.map(({ path }) => path.join("."))).toEqual(["task", "turnLimit", "order.1"]);
  expect(problems[0].message).toBe("Choice 2 has nothing for {item.size}.");
});

test("any text can be kept as text", () => {
  const { text } = drawing(0.7);
  for (let round = 0; round < 500; round++) {
    const written = `${text()}{a}${text()}`;
    expect(fillIn(asPlainText(written), new Map([["a", 1]]))).toBe(written);
  }
});

const said = (speaker, more = {}) => ({ speaker, content: "Hello.", ...more });
const system = (content, more = {}) => ({ speaker: "system", kind: "system", content, ...more });

test("a cast takes prompts from instructions and early system turns, and says what cannot be replayed", () => {
  const cast = castOf({
    agents: [{ name: "A", instructions: "Be A." }, { name: "Silent" }],
    turns: [
      system("Be B.", { to: ["B"] }),
      said("A"),
      said("A", { kind: "tool_call", content: "look_up({})" }),
      said("look_up", { kind: "tool_result" }),
      system("Time is short."),
      ...["B", "A", "C", "A", "B"].map((name) => said(name, name === "C" ? { to: ["A"] } : {})),
    ],
  });
  expect(cast).toEqual({
    players: [
      { name: "A", prompt: "Be A." },
      { name: "B", prompt: "Be B." },
      { name: "C", to: ["A"] },
    ],
    missingPrompts: ["C"],
    order: ["A", "B", "A", "C"],
    messages: 6,
    cannotReplay: [expect.stringMatching(/1 tool call \(look_up\)/), expect.stringMatching(/1 system message/)],
  });
});

test("a log's braces reach the agents as text, and a missing prompt is asked for", () => {
  const prompt = 'Reply as {"price": {price}} or {{name}}.';
  const task = "Find \\frac{1}{x}.";
  const agents = [{ name: "A", instructions: prompt }];
  const { draft, missingPrompts } = draftFrom({ id: "c", metadata: { task }, agents, turns: [said("A"), said("{B}")] });
  expect(missingPrompts).toHaveLength(1);
  expect(previewScenario(draft, 1).problems).toMatchObject([
    { path: ["agents", 1, "prompt"], message: "It is missing." },
  ]);
  const drawn = drawValues(parseScenario(writeYaml(withValue(draft, ["agents", 1, "prompt"], "Go."))), 1);
  expect(textsIn(drawn).map(([, text]) => text)).toEqual(expect.arrayContaining([prompt, task, "{B}"]));
});

test("a prompt that speaks of tools is remarked on, though the log has no calls", () => {
  const agents = [
    { name: "A", role: "customer (simulated)", instructions: "You sell garden tools." },
    { name: "B", role: "clerk who refunds", instructions: "Make one tool call at a time." },
  ];
  expect(draftFrom({ id: "c", metadata: {}, agents, turns: [said("A"), said("B")] })).toMatchObject({
    draft: { name: "customer-and-clerk", task: "A conversation between A and B." },
    cannotReplay: [expect.stringMatching(/^The prompt of B speaks of tools/)],
  });
});
