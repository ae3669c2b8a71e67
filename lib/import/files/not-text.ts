import { UnreadableFileError } from "../errors";

const SIGNATURES: [start: string, cause: string][] = [
  ["version https://git-lfs", "This is a Git LFS pointer, not the data. Run `git lfs pull` to fetch the real file."],
  ["PAR1", "This is a Parquet file. Save it as JSONL or CSV."],
  ["\xd0\xcf\x11\xe0", "This is an Office document. Save it as CSV."],
  ["%PDF-", "This is a PDF, not a log."],
];

/** `start` has a character for each of the file's first bytes. */
export function refuseOtherFileTypes(start: string): void {
  const known = SIGNATURES.find(([signature]) => start.startsWith(signature));
  if (known) throw new UnreadableFileError(known[1]);
}

/** `start` is the file's start, decoded. A log of JSON may hold NULs, where its writer crashed. */
export function refuseBinary(start: string): void {
  if (start.split("\0").length > 3 && !/^\s*[[{]/.test(start))
    throw new UnreadableFileError("This is a binary file, not text. If it is a log, save it as UTF-8.");
}
