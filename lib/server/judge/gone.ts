import { db } from "../db/client";
import { isNotBinned } from "../query/dataset";

/** Whether one has been deleted: its import was undone or read again, or its dataset is gone. */
export async function isAnyGone(conversationIds: string[]): Promise<boolean> {
  const [row] = await db().$queryRaw<{ left: number }[]>`
    SELECT count(*)::int AS left FROM "Conversation" WHERE id = ANY(${conversationIds}::text[]) AND ${isNotBinned}`;
  return (row?.left ?? 0) < conversationIds.length;
}
