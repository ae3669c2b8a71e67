import { db, Prisma, type Sql, sql } from "../db/client";
import { fromIndex } from "../db/from-index";
import { isDiskFull } from "../errors";
import { newId } from "../ids";
import { logError } from "../log";
import { type Lease, leaseEnd, leaseIsFree, sqlOf, updateHeld, type WorkRows, whileHolding } from "./lease";

/** After this many claims with nothing to show, the work itself is taken to be what kills its worker. */
export const MAX_ATTEMPTS = 5;
/** A row claimed this often goes alone, so that one which kills its worker takes no others with it. */
const SUSPECT_ATTEMPTS = 2;

/** What a handler writes with each step of a long task, so that only failures in a row count against it. */
export const MADE_PROGRESS = { attempts: 0, obstacle: null };

/** Work that meets a full disk waits for space, and says so. */
export const HELD_UP = { obstacle: "the server's disk is full" };

export interface Claim {
  /** At least one. */
  ids: [string, ...string[]];
  /** Other workers' claims have other ids, so a write that matches on it is safe however late it comes. */
  leaseId: string;
  /** True once the worker is stopping, or the work was cancelled. */
  shouldStop(): boolean;
}

/** All that differs between one kind of background work and another. */
export interface Task extends WorkRows {
  /** Which rows wait to be done. `work` and `giveUp` must take theirs out of it. */
  due: Sql;
  order?: Sql;
  /** How many to claim at once, if more than one. */
  size?: number;
  /** A statement that takes a lock, if `due` must be checked by one worker at a time. */
  lock?: Sql;
  /** The row whose `obstacle` says that the work waits for disk space, if not the claimed row itself. Null for none. */
  shownOn?: { table: Prisma.ModelName; id: string } | null;
  /** If it throws or stops early, the lease runs out and the rows are claimed again. */
  work(claim: Claim): Promise<void>;
  /** Marks as failed a row that has used up its attempts. */
  giveUp(claim: Claim): Promise<void>;
}

/** Claims the next of a task's rows and works on them under a lease. Says whether any were due. */
export async function runTask(task: Task, signal?: AbortSignal): Promise<boolean> {
  const leaseId = newId();
  const [first, ...others] = await claimRows(task, leaseId);
  if (!first) return false;
  const ids: Claim["ids"] = [first.id, ...others.map(({ id }) => id)];
  const lease = { table: task.table, key: task.key, scope: task.scope, ids, leaseId };
  try {
    await whileHolding(lease, (isLost) => {
      const claim = { ids, leaseId, shouldStop: () => signal?.aborted || isLost() };
      return first.attempts > MAX_ATTEMPTS ? task.giveUp(claim) : task.work(claim);
    });
  } catch (error) {
    const { shownOn = { table: task.table, id: first.id } } = task;
    if (isDiskFull(error)) await waitForSpace(lease, shownOn);
    throw error;
  }
  return true;
}

async function claimRows(task: Task, leaseId: string) {
  const { table, key, scope } = sqlOf(task);
  const { due, order, size = 1, lock } = task;
  const take = async (condition: Sql, limit: number) => {
    const taking = db().$queryRaw<{ id: string; attempts: number }[]>`
      UPDATE ${table} SET "leaseId" = ${leaseId}, "leaseUntil" = ${leaseEnd}, attempts = attempts + 1
      WHERE ${scope} AND ${key} = ANY(ARRAY(
        SELECT ${key} FROM ${table} WHERE ${scope} AND (${due}) AND ${leaseIsFree} AND ${condition}
        ${order ? sql`ORDER BY ${order}` : Prisma.empty} LIMIT ${fromIndex(limit)} FOR NO KEY UPDATE SKIP LOCKED))
      RETURNING ${key} AS id, attempts`;
    return lock ? (await db().$transaction([db().$executeRaw(lock), taking]))[1] : taking;
  };
  const batch = size > 1 ? await take(sql`attempts < ${SUSPECT_ATTEMPTS}`, size) : [];
  return batch.length > 0 ? batch : take(sql`TRUE`, 1);
}

/** A small update often fits where results do not. The work is not at fault, so the attempt is given back. */
async function waitForSpace(lease: Lease, shownOn: Task["shownOn"]): Promise<void> {
  try {
    // First, since there may be room for only one of the two.
    await updateHeld(lease, sql`attempts = attempts - 1`);
    if (shownOn)
      await db()
        .$executeRaw`UPDATE ${sqlOf(shownOn).table} SET obstacle = ${HELD_UP.obstacle} WHERE id = ${shownOn.id}`;
  } catch (error) {
    // Thrown, it would hide the work's own error.
    logError("could not record a full disk", error);
  }
}
