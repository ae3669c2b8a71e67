-- DropIndex
DROP INDEX "Flag_runId_label_score_idx";

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "labelled" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "obstacle" TEXT;

-- CreateTable
CREATE TABLE "SearchSketch" (
    "conversationId" TEXT NOT NULL,
    "firstTurn" INTEGER NOT NULL,
    "lastTurn" INTEGER NOT NULL,
    "bits" BYTEA NOT NULL,

    CONSTRAINT "SearchSketch_pkey" PRIMARY KEY ("conversationId","firstTurn")
);

-- AddForeignKey
ALTER TABLE "SearchSketch" ADD CONSTRAINT "SearchSketch_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A sketch with every bit set rules nothing out, so search still finds what is already stored.
INSERT INTO "SearchSketch" SELECT "id", 0, "turnCount" - 1, '\xff' FROM "Conversation";

UPDATE "Import" SET "labelled" = true WHERE "id" IN (
    SELECT c."importId" FROM "Conversation" c JOIN "Turn" t ON t."conversationId" = c."id" WHERE t."labels" IS NOT NULL
);

-- Each result's scores go out of line, so that counting and sorting results reads a quarter as much.
ALTER TABLE "Result" SET (toast_tuple_target = 512);
