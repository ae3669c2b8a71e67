ALTER TABLE "Import" ADD COLUMN "obstacle" TEXT;
