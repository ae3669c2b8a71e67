import { sum } from "d3-array";
import { parseTime, readTime } from "@/lib/transcript/time";
import { orProblem } from "../errors";
import { asName, findField, named } from "../records/fields";
import type { Draft, Finding, FormatReader } from "./format";

type Found = Extract<Finding, { type: "draft" }>;

/** A proxy logs the calls of several conversations in turn, so this many wait for their next call. */
const MOST_OPEN = 32;
const MOST_OPEN_CHARACTERS = 5_000_000;
const SESSION = named(["conversationid", "sessionid", "threadid", "chatid"]);
const TIME = named(["createdat", "requestcreatedat", "starttime", "timestamp", "created", "time", "ts"]);

/** Whether `later` is `earlier` with more turns after it. */
export function extendsHistory(earlier: Draft, later: Draft): boolean {
  if (later.turns.length <= earlier.turns.length) return false;
  return earlier.turns.every(
    ({ speaker, content }, index) => later.turns[index]?.speaker === speaker && later.turns[index].content === content,
  );
}

/** Each request to an API repeats the one before it in its conversation, so only the last of a series is kept. */
export class RequestSeries {
  private readonly open: { found: Found; characters: number }[] = [];

  *add(found: Found, characters: number): Generator<Finding> {
    const { draft } = found;
    const later = this.open.find((held) => ledTo(draft, held.found.draft));
    if (later) return carryTimes(draft, later.found.draft);
    const earlier = this.open.findLastIndex(
      (held, place) =>
        extendsHistory(held.found.draft, draft) &&
        (place === this.open.length - 1 || sessionOf(held.found.draft) === sessionOf(draft)),
    );
    const [replaced] = earlier === -1 ? [] : this.open.splice(earlier, 1);
    if (replaced) carryTimes(replaced.found.draft, draft);
    this.open.push({ found, characters });
    while (this.open.length > 1 && this.isFull()) yield* this.release(1);
  }

  release(count = this.open.length): Finding[] {
    return this.open.splice(0, count).map(({ found }) => found);
  }

  private isFull(): boolean {
    return this.open.length > MOST_OPEN || sum(this.open, ({ characters }) => characters) > MOST_OPEN_CHARACTERS;
  }
}

function sessionOf({ metadata }: Draft): string | undefined {
  return findField(metadata, SESSION, asName)?.value;
}

/** In a log that is newest first, only the times tell an earlier call from a new conversation that starts alike. */
function ledTo(call: Draft, later: Draft): boolean {
  return extendsHistory(call, later) && sessionOf(call) === sessionOf(later) && timeOf(call) < timeOf(later);
}

function timeOf({ metadata }: Draft): number {
  const time = findField(metadata, TIME, asName)?.value ?? "";
  return Number(time) || (parseTime(time) ?? Number.NaN);
}

/** A turn with no time of its own takes that of the first request that held it. */
function carryTimes(earlier: Draft, later: Draft): void {
  const [before, now] = [earlier, later].map(
    ({ metadata, turns }) => readTime(findField(metadata, TIME, asName)?.value) ?? turns.at(-1)?.time,
  );
  later.turns = later.turns.map((turn, index) => {
    const first = earlier.turns[index];
    const time = first ? (first.time ?? before ?? turn.time) : (turn.time ?? now);
    return time ? { ...turn, time } : turn;
  });
}

/** Reads a conversation a record, and only the last of a series of requests. */
export function requestLog(read: (value: unknown) => Draft, isRequest: (value: unknown) => boolean): FormatReader {
  const series = new RequestSeries();
  return {
    add({ value, line, position, characters }) {
      const found = orProblem<Found>(line, () => ({ type: "draft", draft: read(value), line, position }));
      return found.type === "draft" && isRequest(value) ? series.add(found, characters) : [...series.release(), found];
    },
    finish: () => series.release(),
  };
}
