CREATE TABLE "Tally" (
    "id" BIGSERIAL NOT NULL,
    "ownerId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "labels" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "count" BIGINT NOT NULL DEFAULT 0,
    "turns" BIGINT NOT NULL DEFAULT 0,
    "flags" BIGINT NOT NULL DEFAULT 0,
    "queued" BIGINT NOT NULL DEFAULT 0,
    "behind" BIGINT NOT NULL DEFAULT 0,
    "stamp" BIGINT NOT NULL DEFAULT 0,
    "isFolded" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "Tally_ownerId_idx" ON "Tally"("ownerId");
CREATE INDEX "Tally_isFolded_idx" ON "Tally"("isFolded");

CREATE TABLE "Summary" (
    "datasetId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "removals" INTEGER NOT NULL,
    "verdicts" TEXT NOT NULL,
    "data" BYTEA NOT NULL,
    "madeAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Summary_pkey" PRIMARY KEY ("datasetId","key")
);
ALTER TABLE "Summary" ADD CONSTRAINT "Summary_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "Summarising" (
    "id" TEXT NOT NULL,
    "dueAt" TIMESTAMPTZ(3),
    "restsUntil" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "leaseId" TEXT,
    "leaseUntil" TIMESTAMPTZ(3),

    CONSTRAINT "Summarising_pkey" PRIMARY KEY ("id")
);

CREATE FUNCTION new_stamp() RETURNS bigint LANGUAGE sql AS $$ SELECT (random() * 2 ^ 52)::bigint $$;

-- Each function adds the rows that a statement wrote, and takes away those that it replaced or deleted. They only
-- append, so no writer waits for another.
CREATE FUNCTION tally_results() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP <> 'DELETE' THEN
    INSERT INTO "Tally" ("ownerId", kind, labels, count, turns, flags, queued, behind, stamp)
    SELECT "runId", state::text, coalesce("flaggedLabels", '{}'), count(*),
      coalesce(sum("unreadTurns") FILTER (WHERE "queuedAt" IS NOT NULL), 0), sum("flagCount"), count("queuedAt"),
      count(*) FILTER (WHERE "unreadTurns" > 0 AND "queuedAt" IS NULL), new_stamp()
    FROM added GROUP BY 1, 2, 3;
  END IF;
  IF TG_OP <> 'INSERT' THEN
    INSERT INTO "Tally" ("ownerId", kind, labels, count, turns, flags, queued, behind, stamp)
    SELECT "runId", state::text, coalesce("flaggedLabels", '{}'), -count(*),
      -coalesce(sum("unreadTurns") FILTER (WHERE "queuedAt" IS NOT NULL), 0), -sum("flagCount"), -count("queuedAt"),
      -count(*) FILTER (WHERE "unreadTurns" > 0 AND "queuedAt" IS NULL), new_stamp()
    FROM removed GROUP BY 1, 2, 3;
  END IF;
  RETURN NULL;
END $$;

CREATE FUNCTION tally_flags() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP <> 'DELETE' THEN
    INSERT INTO "Tally" ("ownerId", kind, labels, count, stamp)
    SELECT "runId", 'flags', ARRAY[label], count(*), new_stamp() FROM added GROUP BY "runId", label;
  END IF;
  IF TG_OP <> 'INSERT' THEN
    INSERT INTO "Tally" ("ownerId", kind, labels, count, stamp)
    SELECT "runId", 'flags', ARRAY[label], -count(*), new_stamp() FROM removed GROUP BY "runId", label;
  END IF;
  RETURN NULL;
END $$;

CREATE FUNCTION tally_conversations() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  lost_text text[];
BEGIN
  IF TG_OP <> 'DELETE' THEN
    INSERT INTO "Tally" ("ownerId", kind, count, turns, stamp)
    SELECT "datasetId", 'conversations', count(*), sum("turnCount"), new_stamp() FROM added GROUP BY 1;
  END IF;
  IF TG_OP = 'INSERT' THEN RETURN NULL; END IF;
  INSERT INTO "Tally" ("ownerId", kind, count, turns, stamp)
  SELECT "datasetId", 'conversations', -count(*), -sum("turnCount"), new_stamp() FROM removed GROUP BY 1;

  -- Anything but growth may have taken away text that a summary quotes.
  IF TG_OP = 'DELETE' THEN
    lost_text := ARRAY(SELECT DISTINCT "datasetId" FROM removed);
  ELSE
    lost_text := ARRAY(
      SELECT "datasetId" FROM (SELECT "datasetId", "turnCount" FROM added UNION ALL SELECT "datasetId", -"turnCount" FROM removed) change
      GROUP BY 1 HAVING sum("turnCount") <= 0);
  END IF;
  IF lost_text = '{}' THEN RETURN NULL; END IF;
  INSERT INTO "Tally" ("ownerId", kind, count) SELECT unnest(lost_text), 'removals', 1;
  DELETE FROM "Summary" WHERE ("datasetId", key) IN (
    SELECT "datasetId", key FROM "Summary" WHERE "datasetId" = ANY(lost_text) FOR UPDATE SKIP LOCKED);
  RETURN NULL;
END $$;

-- These two count nothing. They have the worker look at a dataset or run again.
CREATE FUNCTION tally_notice() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Tally" ("ownerId", kind) VALUES (OLD.id, 'notice');
  RETURN NULL;
END $$;

CREATE FUNCTION tally_verdicts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Tally" ("ownerId", kind)
  SELECT DISTINCT "datasetId", 'notice' FROM "Conversation" WHERE id = ANY(ARRAY(SELECT "conversationId" FROM added));
  RETURN NULL;
END $$;

CREATE TRIGGER tally_insert AFTER INSERT ON "Conversation" REFERENCING NEW TABLE AS added EXECUTE FUNCTION tally_conversations();
CREATE TRIGGER tally_update AFTER UPDATE ON "Conversation" REFERENCING OLD TABLE AS removed NEW TABLE AS added EXECUTE FUNCTION tally_conversations();
CREATE TRIGGER tally_delete AFTER DELETE ON "Conversation" REFERENCING OLD TABLE AS removed EXECUTE FUNCTION tally_conversations();
CREATE TRIGGER tally_insert AFTER INSERT ON "Result" REFERENCING NEW TABLE AS added EXECUTE FUNCTION tally_results();
CREATE TRIGGER tally_update AFTER UPDATE ON "Result" REFERENCING OLD TABLE AS removed NEW TABLE AS added EXECUTE FUNCTION tally_results();
CREATE TRIGGER tally_delete AFTER DELETE ON "Result" REFERENCING OLD TABLE AS removed EXECUTE FUNCTION tally_results();
CREATE TRIGGER tally_insert AFTER INSERT ON "Flag" REFERENCING NEW TABLE AS added EXECUTE FUNCTION tally_flags();
CREATE TRIGGER tally_update AFTER UPDATE ON "Flag" REFERENCING OLD TABLE AS removed NEW TABLE AS added EXECUTE FUNCTION tally_flags();
CREATE TRIGGER tally_delete AFTER DELETE ON "Flag" REFERENCING OLD TABLE AS removed EXECUTE FUNCTION tally_flags();
CREATE TRIGGER tally_insert AFTER INSERT ON "Verdict" REFERENCING NEW TABLE AS added EXECUTE FUNCTION tally_verdicts();
CREATE TRIGGER tally_notice AFTER UPDATE OF "currentRunId" OR DELETE ON "Dataset" FOR EACH ROW EXECUTE FUNCTION tally_notice();
CREATE TRIGGER tally_notice AFTER DELETE ON "Run" FOR EACH ROW EXECUTE FUNCTION tally_notice();

-- Making the triggers has locked writers out until this commits, so no row is missed or counted twice.
INSERT INTO "Tally" ("ownerId", kind, count, turns, stamp)
SELECT "datasetId", 'conversations', count(*), sum("turnCount"), new_stamp() FROM "Conversation" GROUP BY 1;

INSERT INTO "Tally" ("ownerId", kind, labels, count, turns, flags, queued, behind, stamp)
SELECT "runId", state::text, coalesce("flaggedLabels", '{}'), count(*),
  coalesce(sum("unreadTurns") FILTER (WHERE "queuedAt" IS NOT NULL), 0), sum("flagCount"), count("queuedAt"),
  count(*) FILTER (WHERE "unreadTurns" > 0 AND "queuedAt" IS NULL), new_stamp()
FROM "Result" GROUP BY 1, 2, 3;

INSERT INTO "Tally" ("ownerId", kind, labels, count, stamp)
SELECT "runId", 'flags', ARRAY[label], count(*), new_stamp() FROM "Flag" GROUP BY "runId", label;
