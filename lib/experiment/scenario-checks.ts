// What a field's own schema cannot see. These take a draft of any shape, so that a form shows every problem at once.
import { clip } from "@/lib/display";
import { entriesOf, isRecord, listIn, type Problem, textsIn, valueAt } from "./draft";
import { fillIn, namesIn } from "./placeholders";
import { fieldsIn, type Shape } from "./scenario-shape";

export function agentProblems(draft: unknown, shape: Shape): Problem[] {
  const trimmed = (name: unknown) => (typeof name === "string" ? name.trim() : "");
  const names = listIn(valueAt(draft, ["agents"])).map((agent) => trimmed(valueAt(agent, ["name"])));
  const repeated = names.flatMap((name, place) =>
    name && names.indexOf(name) < place
      ? { path: ["agents", place, "name"], message: "Two agents have one name." }
      : [],
  );
  const unknown = fieldsIn(draft, shape, "agent")
    .filter(([, name]) => trimmed(name) && !names.includes(trimmed(name)))
    .map(([path, name]) => ({ path, message: `No agent is named "${name}".` }));
  return [...repeated, ...unknown];
}

/** These hold for every seed, where playing would find only those of the seeds that it drew. */
export function valueProblems(draft: unknown, shape: Shape): Problem[] {
  const choicesOf = choicesIn(valueAt(draft, ["values"]));
  const unfilled = textsIn(draft)
    .filter(([path]) => path[0] !== "values")
    .flatMap(([path, text]) =>
      namesIn(text).flatMap((name) => {
        const choices = choicesOf(name);
        const lacking = choices.indexOf(undefined);
        if (choices.some((choice) => choice !== undefined))
          return lacking < 0 ? [] : { path, message: `Choice ${lacking + 1} has nothing for {${name}}.` };
        if (path.at(-1) === "prompt") return [];
        return { path, message: `{${name}} is not among the values. Add it, or write {{${name}}} to keep the braces.` };
      }),
    );
  const notNumbers = fieldsIn(draft, shape, "amount").flatMap(([path, amount]) => {
    const wrong = typeof amount === "string" ? fillings(amount, choicesOf).find(isNoNumber) : undefined;
    if (wrong === undefined || amount === "") return [];
    const cause = wrong === amount ? "" : `, and it can come to "${clip(wrong, 40)}"`;
    return { path, message: `It must be a number${cause}.` };
  });
  return [...unfilled, ...notNumbers];
}

type Choice = string | number | undefined;

/** What a name could be filled in with. A range gives its two ends. */
function choicesIn(values: unknown): (name: string) => Choice[] {
  const plain = (value: unknown) => (typeof value === "string" || typeof value === "number" ? value : undefined);
  return (name) =>
    entriesOf(values).flatMap(([key, value]) => {
      if (key === name)
        return isRecord(value) ? [Number(value.min) || 0, Number(value.max) || 0] : listIn(value).map(plain);
      if (!name.startsWith(`${key}.`)) return [];
      return listIn(value).map((choice) => plain(valueAt(choice, [name.slice(`${key}.`.length)])));
    });
}

/** The text with each choice of each value in it at least once. None if a value is unknown, which is said elsewhere. */
function fillings(text: string, choicesOf: (name: string) => Choice[]): string[] {
  const lists = namesIn(text).map((name) => [name, choicesOf(name)] as const);
  if (lists.some(([, choices]) => choices.length === 0 || choices.includes(undefined))) return [];
  return Array.from({ length: Math.max(1, ...lists.map(([, choices]) => choices.length)) }, (_, place) =>
    fillIn(text, new Map(lists.map(([name, choices]) => [name, choices[place % choices.length] ?? ""]))),
  );
}

const isNoNumber = (text: string) => !text.trim() || !Number.isFinite(Number(text));
