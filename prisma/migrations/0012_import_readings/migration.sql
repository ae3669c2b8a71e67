-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "accepted" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "remarks" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "remembered" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "reread" JSONB,
ADD COLUMN     "rereadError" TEXT;

-- CreateTable
CREATE TABLE "RememberedMapping" (
    "workspaceId" TEXT NOT NULL,
    "shape" TEXT NOT NULL,
    "mapping" JSONB NOT NULL,
    "filename" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RememberedMapping_pkey" PRIMARY KEY ("workspaceId","shape")
);

-- AddForeignKey
ALTER TABLE "RememberedMapping" ADD CONSTRAINT "RememberedMapping_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;
