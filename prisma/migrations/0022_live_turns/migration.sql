ALTER TABLE "Import" ADD COLUMN "lastTurnAt" TIMESTAMPTZ(3);
ALTER TABLE "Conversation" ADD COLUMN "grownAt" TIMESTAMPTZ(3);
ALTER TABLE "Turn" ADD COLUMN "key" TEXT;
ALTER TABLE "Result" ADD COLUMN "unreadTurns" INTEGER NOT NULL DEFAULT 0, ADD COLUMN "queuedAt" TIMESTAMPTZ(3);

-- By its hash, since an id from a file may be longer than an index takes.
CREATE INDEX "Conversation_externalId_idx" ON "Conversation" ("datasetId", md5("externalId"));
CREATE INDEX "Turn_key_idx" ON "Turn" ("conversationId", "key") WHERE "key" IS NOT NULL;
CREATE INDEX "Result_queued_idx" ON "Result" ("runId", "queuedAt") WHERE "queuedAt" IS NOT NULL;
-- So that looking for a file's conversations does not read through a backlog of live ones.
CREATE INDEX "Result_unqueued_idx" ON "Result" ("runId") WHERE "state" = 'pending' AND "queuedAt" IS NULL;
