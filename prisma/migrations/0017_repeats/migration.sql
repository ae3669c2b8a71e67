ALTER TABLE "Import" ADD COLUMN "readAs" TEXT, ADD COLUMN "untraced" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Conversation" ADD COLUMN "tagDigest" TEXT NOT NULL DEFAULT '', ADD COLUMN "bytes" INTEGER NOT NULL DEFAULT 0;

DROP INDEX "Conversation_datasetId_fingerprint_key";

UPDATE "Conversation" c SET
  "tagDigest" = CASE WHEN i.tags = '{}' THEN '' ELSE md5(i.tags::text) END,
  "bytes" = octet_length(c.metadata::text) + octet_length(c.agents::text)
    + (SELECT coalesce(sum(octet_length(content)), 0) FROM "Turn" WHERE "conversationId" = c.id)
FROM "Import" i WHERE i.id = c."importId";

CREATE UNIQUE INDEX "Conversation_datasetId_fingerprint_tagDigest_key" ON "Conversation"("datasetId", "fingerprint", "tagDigest");

CREATE TABLE "Repeat" (
    "importId" TEXT NOT NULL,
    "conversationId" TEXT NOT NULL,

    CONSTRAINT "Repeat_pkey" PRIMARY KEY ("importId","conversationId")
);

CREATE INDEX "Repeat_conversationId_idx" ON "Repeat"("conversationId");

ALTER TABLE "Repeat" ADD CONSTRAINT "Repeat_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Repeat" ADD CONSTRAINT "Repeat_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- As for the columns of "Conversation": each new import is a value that the last ANALYZE did not see.
ALTER TABLE "Repeat" ALTER "importId" SET STATISTICS 0;

-- Until now, repeats were only counted. A whole second copy of a file is known to hold what the first one added.
INSERT INTO "Repeat" ("importId", "conversationId")
SELECT copy.id, c.id FROM "Import" copy
JOIN "Import" other ON other."datasetId" = copy."datasetId" AND other.digest = copy.digest AND other.id <> copy.id
  AND other.mapping IS NOT DISTINCT FROM copy.mapping
JOIN "Conversation" c ON c."importId" = other.id
WHERE copy.state = 'done' AND copy.duplicates > 0;

-- A worker finds the other repeats in the kept files.
UPDATE "Import" i SET "untraced" = duplicates > 0, "readAs" = (
  SELECT filename FROM "Import" first WHERE first."datasetId" = i."datasetId" AND first.digest = i.digest
  ORDER BY "createdAt", id LIMIT 1);
