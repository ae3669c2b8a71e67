/** `{name}` stands for a value, and `{{name}}` for the text `{name}`. */
const PLACEHOLDER = /\{\{([\w.]+)\}\}|\{([\w.]+)\}/g;

export function namesIn(text: string): string[] {
  return [...new Set([...text.matchAll(PLACEHOLDER)].flatMap((match) => match[2] ?? []))];
}

/** Text that comes out of `fillIn` as it is now. */
export function asPlainText(text: string): string {
  return text.replace(/\{[\w.]+\}/g, "{$&}");
}

/** A prompt from a real agent may have braces of its own, so in a prompt only the names of values mean anything. */
export function fillIn(text: string, drawn: Map<string, string | number>, isPrompt = false): string {
  return text.replace(PLACEHOLDER, (written, escaped?: string, name = "") => {
    if (isPrompt && !drawn.has(escaped ?? name)) return written;
    if (escaped) return `{${escaped}}`;
    if (!drawn.has(name)) throw new Error(`The scenario uses {${name}}, which is not among its values.`);
    return String(drawn.get(name));
  });
}
