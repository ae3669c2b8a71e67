ALTER TABLE "Experiment" ADD COLUMN "needed" JSONB;
