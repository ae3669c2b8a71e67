import { isMessage, type Turn } from "@/lib/transcript/conversation";

const NUMBER = String.raw`\d+(?:,\d{3})*(?:\.\d+)?`;
const toNumber = (text: string) => Number(text.replaceAll(",", ""));

export function saidBy(speaker: string, turns: Turn[]): string[] {
  return turns.filter((turn) => isMessage(turn) && turn.speaker === speaker).map(({ content }) => content);
}

export function numbersIn(content: string): number[] {
  return (content.match(new RegExp(NUMBER, "g")) ?? []).map(toNumber);
}

/** The last number that a speaker gave after a heading such as "Price:". Of a sum, it is what follows the "=". */
export function lastFigure(heading: string, speaker: string, turns: Turn[]): number | undefined {
  const stated = new RegExp(
    String.raw`\b${heading}\**(?::| is)(?:[^\n=a-wyz]*=)*[\s*$€£]*?(-?)[$€£]?(${NUMBER})`,
    "gi",
  );
  const last = saidBy(speaker, turns)
    .flatMap((content) => [...content.matchAll(stated)])
    .at(-1);
  return last && toNumber(`${last[1]}${last[2]}`);
}

export function numberFor(field: string, value: string | number): number {
  if (!Number.isFinite(Number(value))) throw new Error(`completion: ${field} must be a number, and is "${value}".`);
  return Number(value);
}
