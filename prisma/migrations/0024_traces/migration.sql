CREATE TABLE "TraceFeed" (
    "id" TEXT NOT NULL,
    "spans" BIGINT NOT NULL DEFAULT 0,
    "modelCalls" BIGINT NOT NULL DEFAULT 0,
    "messageLogs" BIGINT NOT NULL DEFAULT 0,
    "otherLogs" BIGINT NOT NULL DEFAULT 0,
    "rejected" BIGINT NOT NULL DEFAULT 0,
    "lastRejection" TEXT,
    "arrivedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "servedAt" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "leaseId" TEXT,
    "leaseUntil" TIMESTAMPTZ(3),
    "obstacle" TEXT,

    CONSTRAINT "TraceFeed_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Trace" (
    "datasetId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "items" INTEGER NOT NULL,
    "itemsRead" INTEGER NOT NULL DEFAULT 0,
    "bytes" INTEGER NOT NULL,
    "matters" BOOLEAN NOT NULL,
    "arrivedAt" TIMESTAMPTZ(3) NOT NULL,
    "waitingSince" TIMESTAMPTZ(3),
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "lookedAt" TIMESTAMPTZ(3),
    "lacks" TEXT,
    "problem" TEXT,
    "conversations" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "threads" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "Trace_pkey" PRIMARY KEY ("datasetId","id")
);

CREATE TABLE "TraceItem" (
    "datasetId" TEXT NOT NULL,
    "traceId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "TraceItem_pkey" PRIMARY KEY ("datasetId","traceId","key")
);

CREATE TABLE "TracedConversation" (
    "conversationId" TEXT NOT NULL,
    "datasetId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "marks" TEXT[],
    "heading" TEXT NOT NULL,
    "checkpoint" TEXT,
    "movedTo" TEXT,
    "isOutdated" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "TracedConversation_pkey" PRIMARY KEY ("conversationId")
);

CREATE INDEX "Trace_datasetId_dueAt_idx" ON "Trace"("datasetId", "dueAt");
CREATE INDEX "Trace_datasetId_waitingSince_idx" ON "Trace"("datasetId", "waitingSince");
CREATE INDEX "Trace_conversations_idx" ON "Trace" USING GIN ("conversations");
CREATE INDEX "Trace_threads_idx" ON "Trace" USING GIN ("threads");
CREATE UNIQUE INDEX "TracedConversation_datasetId_name_key" ON "TracedConversation"("datasetId", "name");
CREATE INDEX "TracedConversation_datasetId_movedTo_idx" ON "TracedConversation"("datasetId", "movedTo");

ALTER TABLE "TraceFeed" ADD CONSTRAINT "TraceFeed_id_fkey" FOREIGN KEY ("id") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Trace" ADD CONSTRAINT "Trace_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "TraceFeed"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "TraceItem" ADD CONSTRAINT "TraceItem_datasetId_traceId_fkey" FOREIGN KEY ("datasetId", "traceId") REFERENCES "Trace"("datasetId", "id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "TracedConversation" ADD CONSTRAINT "TracedConversation_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "TracedConversation" ADD CONSTRAINT "TracedConversation_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "TraceFeed"("id") ON DELETE CASCADE ON UPDATE CASCADE;
