CREATE TYPE "StartSource" AS ENUM ('turn', 'metadata', 'arrival');

ALTER TABLE "Turn" ADD COLUMN "time" TIMESTAMPTZ(3);
ALTER TABLE "Conversation"
  ADD COLUMN "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  ADD COLUMN "startedFrom" "StartSource" NOT NULL DEFAULT 'arrival';

-- The commonest spellings of lib/transcript/time.ts: ISO, and epoch seconds to nanoseconds.
CREATE FUNCTION time_in_log(written text) RETURNS timestamptz LANGUAGE plpgsql SET timezone = 'UTC' AS $$
BEGIN
  IF written ~ '^[1-3]\d{9}(\d{3}){0,3}(\.\d+)?$' THEN
    RETURN to_timestamp(written::numeric / 10 ^ (length(split_part(written, '.', 1)) - 10));
  END IF;
  IF written ~ '^(19[89]|20\d)\d-\d\d-\d\d([T ]\d\d:\d\d.{0,24})?$' THEN
    RETURN replace(written, ',', '.')::timestamptz;
  END IF;
  RETURN NULL;
EXCEPTION WHEN data_exception THEN RETURN NULL;
END $$;

-- The keys are those of lib/transcript/start.ts.
WITH found AS MATERIALIZED (
  SELECT c.id, i."createdAt" AS arrival, (
    SELECT time_in_log(value) FROM jsonb_each_text(coalesce(c."asImported" -> 'metadata', c.metadata)),
      unnest(ARRAY[
        'start|started|startedat|starttime|startdate|starttimestamp|begintime',
        'created|createdat|createdon|createtime|createdtime|createddate|creationtime|creationdate|insertedat',
        'timestamp|tstamp|datetime|time|ts|sentat|loggedat|recordedat',
        'date|day',
        'endedat|endtime|finishedat|completedat|updatedat|updatetime'
      ]) WITH ORDINALITY keys(names, rank)
    WHERE CASE WHEN value ~ '^\d{4}' AND regexp_replace(lower(key), '[^a-z]', '', 'g') ~
      ('^(conversation|conv|chat|session|thread|dialogue|run|trace|request|log|event|eval)?(' || names || ')(utc|iso|ms|unix|epoch)?$')
      THEN time_in_log(value) IS NOT NULL END
    ORDER BY rank LIMIT 1) AS logged
  FROM "Conversation" c JOIN "Import" i ON i.id = c."importId")
UPDATE "Conversation" c SET "startedAt" = coalesce(logged, arrival),
  "startedFrom" = (CASE WHEN logged IS NULL THEN 'arrival' ELSE 'metadata' END)::"StartSource"
FROM found WHERE found.id = c.id;

DROP FUNCTION time_in_log;

CREATE INDEX "Conversation_datasetId_startedAt_idx" ON "Conversation"("datasetId", "startedAt");
