/** The file as a whole cannot be imported. The message tells its owner why. */
export class UnreadableFileError extends Error {
  override name = "UnreadableFileError";
  /** Which file, where several were being read. */
  path?: string;
}

/** One record cannot be imported. It is reported as a problem, and the rest of the file is read. */
export class BadRecordError extends Error {
  override name = "BadRecordError";
}

export const UNRECOGNISED =
  "The record is in no known format, and has no text of a message. Name its fields to read it.";

export interface Problem {
  type: "problem";
  /** 0 if it concerns a whole file. */
  line: number;
  message: string;
  /** The file, which may be inside an archive. */
  path?: string;
}

export function problem(line: number, message: string): Problem {
  return { type: "problem", line, message };
}

/** Gives a problem at `line` in place of the result when `read` finds its record bad. */
export function orProblem<T>(line: number, read: () => T): T | Problem {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadRecordError) return problem(line, error.message);
    throw error;
  }
}
