-- Blooms now pass over accents and Markdown. One with every bit set rules nothing out, until a worker has rebuilt it.
UPDATE "SearchBloom" SET "bits" = '\xff';

CREATE INDEX "SearchBloom_blank_idx" ON "SearchBloom" ("conversationId") WHERE length("bits") = 1;
