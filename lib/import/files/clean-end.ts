const JSON_START = /^(\xef\xbb\xbf)?\s*(\{|\[\s*[{["])/;

/** The start of a file, ended after a whole record, so that the cut is not taken for a fault of the file. */
export function endCleanly(start: Buffer): Buffer {
  const isUtf16 = /^(\xff\xfe|[^\0]\0)/.test(start.toString("latin1", 0, 2));
  const encoding = isUtf16 ? "utf16le" : "latin1";
  const text = start.toString(encoding);
  const isJson = JSON_START.test(text.slice(0, 200).replace("\uFEFF", ""));
  return Buffer.from((isJson ? closeJson(text) : undefined) ?? wholeRows(text), encoding);
}

/** Up to the last line break, and if possible one that is not inside a quoted cell. */
function wholeRows(text: string): string {
  let [end, isQuoted] = [0, false];
  for (const { 0: mark, index } of text.matchAll(/["\n]/g)) {
    if (mark === '"') isQuoted = !isQuoted;
    else if (!isQuoted) end = index + 1;
  }
  return text.slice(0, end > text.length / 2 ? end : text.lastIndexOf("\n") + 1 || undefined);
}

interface Level {
  closer: string;
  /** Where the last whole object or list in it ends. */
  end: number;
}

/** Cuts after the outermost whole item that keeps most of the text, and closes what is still open there. */
function closeJson(text: string): string | undefined {
  const levels: Level[] = [{ closer: "", end: 0 }];
  let inString = false;
  for (const { 0: mark, index } of text.matchAll(/\\.|["\n[\]{}]/g)) {
    if (mark === '"') inString = !inString;
    // No string holds a line break, so this line of JSONL is broken, and the next starts afresh.
    else if (inString && mark === "\n") [inString, levels.length] = [false, 1];
    else if (inString) continue;
    else if (mark === "{" || mark === "[") levels.push({ closer: mark === "{" ? "}" : "]", end: 0 });
    else if ((mark === "}" || mark === "]") && levels.length > 1) {
      levels.pop();
      const parent = levels.at(-1);
      if (parent) parent.end = index + 1;
    }
  }
  const outermost = levels.findIndex(({ end }) => end > text.length / 2);
  const depth = outermost === -1 ? levels.findLastIndex(({ end }) => end > 0) : outermost;
  if (depth === -1) return undefined;
  const closers = levels.slice(0, depth + 1).map(({ closer }) => closer);
  return text.slice(0, levels[depth]?.end) + closers.reverse().join("");
}
