CREATE TABLE "Endpoint" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "ownAgent" BOOLEAN NOT NULL DEFAULT false,
    "inputPrice" DOUBLE PRECISION,
    "outputPrice" DOUBLE PRECISION,
    "isJudge" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Endpoint_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "EndpointKey" (
    "endpointId" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "EndpointKey_pkey" PRIMARY KEY ("endpointId")
);

CREATE UNIQUE INDEX "Endpoint_workspaceId_name_key" ON "Endpoint"("workspaceId", "name");

ALTER TABLE "Endpoint" ADD CONSTRAINT "Endpoint_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "EndpointKey" ADD CONSTRAINT "EndpointKey_endpointId_fkey" FOREIGN KEY ("endpointId") REFERENCES "Endpoint"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The judge's one setting becomes the first workspace's first endpoint.
INSERT INTO "Endpoint" ("id", "workspaceId", "name", "baseUrl", "model", "isJudge")
SELECT left(md5(w.id), 20), w.id, 'Judge', s.value::json ->> 'baseUrl', s.value::json ->> 'model', true
FROM "Setting" s, (SELECT id FROM "Workspace" ORDER BY "createdAt" LIMIT 1) w
WHERE s.key = 'judge';

INSERT INTO "EndpointKey" ("endpointId", "baseUrl", "value")
SELECT e.id, e."baseUrl", s.value ->> 'apiKey'
FROM "Endpoint" e, (SELECT value::json FROM "Setting" WHERE key = 'judge' OFFSET 0) s
WHERE s.value ->> 'apiKey' <> '';

DELETE FROM "Setting" WHERE key = 'judge';
