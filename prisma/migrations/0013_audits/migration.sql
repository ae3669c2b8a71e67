ALTER TABLE "Audit" ADD COLUMN "filters" JSONB NOT NULL DEFAULT '{}';

ALTER TABLE "AuditItem" ADD COLUMN "notBlind" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN "seenBefore" BOOLEAN NOT NULL DEFAULT false;

-- Until now nobody was dealt what they had seen, so every reading was blind, but earlier reviews steered the dealing.
UPDATE "AuditItem" item SET "seenBefore" = true FROM "Audit" audit
WHERE audit.id = item."auditId" AND EXISTS (
  SELECT FROM "Verdict" v WHERE v."conversationId" = item."conversationId" AND v."createdAt" <= audit."createdAt");
