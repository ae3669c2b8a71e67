CREATE TYPE "ExperimentKind" AS ENUM ('protocols', 'replay', 'suite');
CREATE TYPE "ExperimentStop" AS ENUM ('paused', 'capped', 'broken');
CREATE TYPE "TrialState" AS ENUM ('waiting', 'played', 'failed');

CREATE TABLE "Experiment" (
    "id" TEXT NOT NULL,
    "datasetId" TEXT NOT NULL,
    "kind" "ExperimentKind" NOT NULL,
    "design" JSONB NOT NULL,
    "endpoints" JSONB NOT NULL DEFAULT '{}',
    "author" TEXT NOT NULL,
    "cap" JSONB NOT NULL,
    "usage" JSONB NOT NULL,
    "stopped" TEXT,
    "stoppedAs" "ExperimentStop",
    "failuresInARow" INTEGER NOT NULL DEFAULT 0,
    "lastFailure" TEXT,
    "finishedAt" TIMESTAMPTZ(3),
    "reportId" TEXT,
    "reportError" TEXT,
    "servedAt" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "leaseId" TEXT,
    "leaseUntil" TIMESTAMPTZ(3),
    "obstacle" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Experiment_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Trial" (
    "experimentId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "plan" JSONB NOT NULL,
    "state" "TrialState" NOT NULL DEFAULT 'waiting',
    "error" TEXT,
    "conversationId" TEXT,

    CONSTRAINT "Trial_pkey" PRIMARY KEY ("experimentId","position")
);

CREATE TABLE "TrialReply" (
    "experimentId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "reply" TEXT NOT NULL,

    CONSTRAINT "TrialReply_pkey" PRIMARY KEY ("experimentId","position","key")
);

CREATE UNIQUE INDEX "Experiment_datasetId_key" ON "Experiment"("datasetId");
CREATE UNIQUE INDEX "Experiment_reportId_key" ON "Experiment"("reportId");
CREATE UNIQUE INDEX "Trial_conversationId_key" ON "Trial"("conversationId");
CREATE INDEX "Trial_experimentId_state_idx" ON "Trial"("experimentId", "state");

ALTER TABLE "Experiment" ADD CONSTRAINT "Experiment_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Experiment" ADD CONSTRAINT "Experiment_reportId_fkey" FOREIGN KEY ("reportId") REFERENCES "Report"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "Trial" ADD CONSTRAINT "Trial_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Trial" ADD CONSTRAINT "Trial_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "TrialReply" ADD CONSTRAINT "TrialReply_experimentId_position_fkey" FOREIGN KEY ("experimentId", "position") REFERENCES "Trial"("experimentId", "position") ON DELETE CASCADE ON UPDATE CASCADE;
