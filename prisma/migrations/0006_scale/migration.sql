-- DropIndex
DROP INDEX "Conversation_datasetId_position_idx";

-- DropIndex
DROP INDEX "Result_runId_state_idx";

-- DropIndex
DROP INDEX "Flag_runId_label_score_idx";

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

-- CreateIndex
CREATE INDEX "Conversation_datasetId_position_id_turnCount_idx" ON "Conversation"("datasetId", "position", "id", "turnCount");

-- CreateIndex
CREATE INDEX "Result_runId_state_conversationId_flagCount_idx" ON "Result"("runId", "state", "conversationId", "flagCount");

-- AddForeignKey
ALTER TABLE "SearchSketch" ADD CONSTRAINT "SearchSketch_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A sketch with every bit set rules nothing out, so search still finds what is already stored.
INSERT INTO "SearchSketch" SELECT "id", 0, "turnCount" - 1, '\xff' FROM "Conversation";
