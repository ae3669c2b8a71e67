import { createHash } from "node:crypto";
import type { Reply } from "@/lib/llm/client";
import { db } from "../db/client";
import { guarded } from "../judge/database-fault";

export interface TrialKey {
  experimentId: string;
  position: number;
}

/** One trial's replies. Each is stored before it is used, so playing the trial again costs nothing up to where it was. */
export class TrialReplies {
  private asked = 0;
  /** The key of the latest request's reply, unless that request got none. */
  lastKey?: string;

  private constructor(
    private readonly trial: TrialKey,
    private readonly stored: Map<string, string>,
    private readonly onFault: () => void,
  ) {}

  static async load(trial: TrialKey, onFault: () => void): Promise<TrialReplies> {
    const rows = await db().trialReply.findMany({ where: trial });
    return new TrialReplies(trial, new Map(rows.map(({ key, reply }) => [key, reply])), onFault);
  }

  /** Keyed by its place too, since a trial may send the same request twice and is owed a new reply each time. */
  async answer(request: unknown, send: () => Promise<Reply>): Promise<Reply> {
    const key = `${this.asked++} ${createHash("sha256").update(JSON.stringify(request)).digest("hex")}`;
    this.lastKey = undefined;
    const reply = this.stored.get(key) ?? (await guarded(keep, this.onFault)(this.trial, key, await send()));
    this.lastKey = key;
    return JSON.parse(reply);
  }
}

/** Gives the reply that stands, which is the first if a worker that has lost its lease asked too. */
async function keep({ experimentId, position }: TrialKey, key: string, reply: Reply): Promise<string> {
  const text = JSON.stringify(reply);
  // The trial may have been ended or deleted while the request was under way.
  const [row] = await db().$queryRaw<{ reply: string }[]>`
    INSERT INTO "TrialReply" AS kept ("experimentId", position, key, reply)
    SELECT "experimentId", position, ${key}, ${text} FROM "Trial"
    WHERE "experimentId" = ${experimentId} AND position = ${position} AND state = 'waiting' FOR KEY SHARE
    ON CONFLICT ("experimentId", position, key) DO UPDATE SET reply = kept.reply RETURNING reply`;
  return row?.reply ?? text;
}
