-- Results and flags carry their conversation's position, which never changes, so that one index can put them in order.
ALTER TABLE "Result" ADD COLUMN "conversationPosition" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Flag" ADD COLUMN "conversationPosition" INTEGER NOT NULL DEFAULT 0;

UPDATE "Result" SET "conversationPosition" = c.position FROM "Conversation" c WHERE c.id = "conversationId";
UPDATE "Flag" SET "conversationPosition" = c.position FROM "Conversation" c WHERE c.id = "conversationId";

-- A restore may bring a row before its conversation, and then the row's own value stands.
-- A session keeps this plan, which may be made while there are few conversations.
CREATE FUNCTION copy_conversation_position() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
  NEW."conversationPosition" := coalesce(
    (SELECT position FROM "Conversation" WHERE id = NEW."conversationId"), NEW."conversationPosition");
  RETURN NEW;
END $$;

CREATE TRIGGER "Result_position" BEFORE INSERT OR UPDATE OF "conversationId" ON "Result"
  FOR EACH ROW EXECUTE FUNCTION copy_conversation_position();
CREATE TRIGGER "Flag_position" BEFORE INSERT OR UPDATE OF "conversationId" ON "Flag"
  FOR EACH ROW EXECUTE FUNCTION copy_conversation_position();

-- Every row meets these conditions. They keep the indexes for the queries that state them: the planner has no statistics
-- on runs or labels, and would otherwise read a whole label to find one conversation's flags.
CREATE INDEX "Result_order_idx" ON "Result" ("runId", "flagCount" DESC NULLS LAST, "conversationPosition")
  INCLUDE ("firstFlag", state, "unreadTurns") WHERE "conversationPosition" >= 0;
CREATE INDEX "Flag_order_idx" ON "Flag" ("runId", label, "conversationPosition")
  INCLUDE (turn, "conversationId") WHERE "conversationPosition" >= 0;
CREATE INDEX "Flag_weakest_idx" ON "Flag" ("runId", label, score, "conversationPosition") WHERE "conversationPosition" >= 0;
CREATE INDEX "Flag_strongest_idx" ON "Flag" ("runId", label, (-score), "conversationPosition") WHERE "conversationPosition" >= 0;
CREATE INDEX "Conversation_order_idx" ON "Conversation" ("datasetId", "turnCount" DESC NULLS LAST, position)
  INCLUDE ("startedAt") WHERE position >= 0;
