import { type Sql, sql } from "../db/client";

/** The import that holds a dataset's live conversations. It exists from the first turn until someone undoes it. */
export function liveImportId(datasetId: string): string {
  return `live-${datasetId}`;
}

/**
 * The conversation that live turns under a sender's id extend. Files may bring several with one id: it is the one that
 * has had live turns, so that an upload cannot divert a stream, or else the latest.
 */
export function liveTarget(datasetId: string, externalId: Sql): Sql {
  const live = liveImportId(datasetId);
  // The sum keeps the planner from walking the dataset in the order of position.
  return sql`(
    SELECT id, "importId", "turnCount" FROM "Conversation" named
    WHERE "datasetId" = ${datasetId} AND md5("externalId") = md5(${externalId}) AND "externalId" = ${externalId}
    ORDER BY "importId" = ${live}
      OR EXISTS (SELECT FROM "Repeat" WHERE "importId" = ${live} AND "conversationId" = named.id OFFSET 0) DESC,
      position + 0 DESC LIMIT 1)`;
}
