import type { ReplyCache } from "@/lib/llm/replies";
import { storable } from "@/lib/storable";
import { db } from "../db/client";

export function replyCache(datasetId: string): ReplyCache {
  const dataset = { workspace: { datasets: { some: { id: datasetId } } } };
  return {
    get: async (key) => (await db().judgeReply.findFirst({ where: { key, dataset } }))?.reply,
    async set(key, text) {
      const reply = storable(text);
      await db().judgeReply.updateMany({ where: { key, dataset }, data: { reply } });
      // The dataset may have been deleted while the request was under way.
      await db().$executeRaw`
        INSERT INTO "JudgeReply" (key, "datasetId", reply)
        SELECT ${key}, id, ${reply} FROM "Dataset" WHERE id = ${datasetId} FOR KEY SHARE ON CONFLICT DO NOTHING`;
    },
  };
}
