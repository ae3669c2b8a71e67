import { Document, isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, type YAMLError } from "yaml";
import { errorMessage } from "@/lib/error-message";
import { entriesOf, isRecord, type Path, type Problem } from "./draft";

const CAUSES: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "YAML is indented with spaces, and this line has a tab.",
  DUPLICATE_KEY: "This field is given twice.",
  MULTIPLE_DOCS: "A second document begins here. A file holds one scenario.",
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation, and put text that holds a colon in quotes.",
  UNEXPECTED_TOKEN: "This cannot be read. Check the indentation, and put text that starts with a brace in quotes.",
};

/** A file's text. Windows programs may save UTF-16, which starts with a mark. */
export function decodeScenario(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lines = new TextDecoder(encoding).decode(bytes).split("\n");
    const line = lines.findIndex((text) => text.includes("\uFFFD")) + 1;
    throw new Error(`Line ${line}: This is not UTF-8. Save the file as UTF-8.`);
  }
}

/** `data` is what the text holds, unless it has a `fault`. YAML reads JSON too. */
export function readYaml(source: string): { data?: unknown; fault?: Problem; lineOf(path: Path): number } {
  const lineCounter = new LineCounter();
  const document = parseDocument(plainLines(source), { lineCounter, merge: true, prettyErrors: false });
  const lineAt = (offset = 0) => Math.max(1, lineCounter.linePos(offset).line);
  /** For a missing field, the line of what should hold it. */
  function lineOf(path: Path): number {
    if (path.length === 0) return 1;
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => String(key) === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? lineAt(node.range[0]) : lineOf(path.slice(0, -1));
  }

  // Later errors mostly follow from the first.
  const [error] = document.errors;
  if (error) {
    const message = CAUSES[error.code] ?? `${error.message}.`;
    return { lineOf, fault: { path: [], line: lineAt(error.pos[0]), message } };
  }
  try {
    // Through JSON, which parts what aliases share, and refuses one that holds itself.
    return { lineOf, data: JSON.parse(JSON.stringify(document.toJS())) };
  } catch (cause) {
    const message = cause instanceof TypeError ? "An alias refers to itself." : `${errorMessage(cause)}.`;
    return { lineOf, fault: { path: [], message } };
  }
}

/** As YAML. Given the text that it was read from, it keeps the comments and layout of what has not changed. */
export function writeYaml(data: unknown, earlier = ""): string {
  const wanted = JSON.parse(JSON.stringify(data));
  const before = readYaml(earlier).data;
  if (isSame(before, wanted)) return earlier;
  if (isRecord(before)) {
    const document = parseDocument(plainLines(earlier), { merge: true });
    try {
      patch(document, [], before, wanted);
      const patched = document.toString({ lineWidth: 0 });
      if (isSame(readYaml(patched).data, wanted)) return patched;
    } catch {
      // An anchor that others use has gone. Then, as when one was changed, the text is written afresh.
    }
  }
  const fresh = new Document(wanted).toString({ lineWidth: 0 });
  return isSame(readYaml(fresh).data, wanted) ? fresh : `${JSON.stringify(wanted, null, 2)}\n`;
}

function patch(document: Document, path: Path, before: unknown, after: unknown): void {
  if (isSame(before, after)) return;
  const node = document.getIn(path, true);
  const isSameKind = Array.isArray(before) ? Array.isArray(after) : isRecord(before) && isRecord(after);
  if (isCollection(node) && isSameKind) {
    const [old, next] = [new Map(entriesOf(before)), new Map(entriesOf(after))];
    for (const key of [...old.keys()].reverse()) if (!next.has(key)) node.delete(key);
    for (const [key, value] of next) patch(document, [...path, key], old.get(key), value);
    if (old.size === 0) node.flow = false;
    return;
  }
  const fresh = document.createNode(after);
  if (isScalar(node)) Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore });
  document.setIn(path, fresh);
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const [ours, theirs] = [entriesOf(a), new Map(entriesOf(b))];
  return (
    Array.isArray(a) === Array.isArray(b) &&
    ours.length === theirs.size &&
    ours.every(([key, value]) => isSame(value, theirs.get(key)))
  );
}

function plainLines(source: string): string {
  return source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}
