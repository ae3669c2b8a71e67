ALTER TABLE "Experiment" ADD COLUMN "headline" JSONB;
