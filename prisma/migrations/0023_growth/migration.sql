ALTER TABLE "Dataset"
  ADD COLUMN "frozenAt" INTEGER NOT NULL DEFAULT 0,
  ADD COLUMN "keepDays" INTEGER,
  ADD COLUMN "keepSince" TIMESTAMPTZ(3),
  ADD COLUMN "sweptAt" TIMESTAMPTZ(3);

UPDATE "Dataset" d SET "frozenAt" = greatest(0,
  (SELECT max("lastPosition") FROM "AuditSource" JOIN "Run" ON id = "runId" WHERE "datasetId" = d.id),
  (SELECT max((source ->> 'lastPosition')::int) FROM "ReportVersion", jsonb_array_elements(sources) source
    WHERE source ->> 'datasetId' = d.id));

ALTER TABLE "Import"
  ADD COLUMN "extended" INTEGER NOT NULL DEFAULT 0,
  ADD COLUMN "expired" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "Conversation" ADD COLUMN "arrivedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

ALTER TABLE "AuditSource" ADD COLUMN "expired" JSONB NOT NULL DEFAULT '[]';

ALTER TABLE "AuditItem" ADD COLUMN "turnCount" INTEGER;
UPDATE "AuditItem" SET "turnCount" = c."turnCount" FROM "Conversation" c WHERE c.id = "conversationId";
ALTER TABLE "AuditItem" ALTER COLUMN "turnCount" SET NOT NULL;

CREATE TABLE "Frozen" (
    "conversationId" TEXT NOT NULL,
    "at" INTEGER NOT NULL,
    "turnCount" INTEGER NOT NULL,
    "metadata" JSONB NOT NULL,
    "agents" JSONB NOT NULL,
    "results" JSONB NOT NULL,

    CONSTRAINT "Frozen_pkey" PRIMARY KEY ("conversationId","at")
);

ALTER TABLE "Frozen" ADD CONSTRAINT "Frozen_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "Extent" (
    "importId" TEXT NOT NULL,
    "conversationId" TEXT NOT NULL,
    "turnCount" INTEGER NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "metadata" JSONB NOT NULL,
    "agents" JSONB NOT NULL,

    CONSTRAINT "Extent_pkey" PRIMARY KEY ("importId","conversationId")
);

CREATE INDEX "Extent_conversationId_idx" ON "Extent"("conversationId");

ALTER TABLE "Extent" ADD CONSTRAINT "Extent_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Extent" ADD CONSTRAINT "Extent_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;
