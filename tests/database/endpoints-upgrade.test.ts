import { readdirSync, readFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { expect, onTestFinished, test } from "vitest";

test("an upgrade makes the judge's setting the first workspace's endpoint, with its key", async () => {
  const database = new PGlite();
  onTestFinished(() => database.close());
  const rows = async (table) => (await database.query(`SELECT * FROM "${table}"`)).rows;
  const judge = { baseUrl: "https://models.example/v1", model: "it's-m", apiKey: "sk-old" };
  for (const name of readdirSync("prisma/migrations").filter((name) => name < "0028")) {
    if (name === "0027_endpoints") {
      await database.query(`INSERT INTO "Workspace" VALUES ('later', 'B', now()), ('first', 'A', '2020-01-01')`);
      await database.query(`INSERT INTO "Setting" VALUES ('other', 'not JSON'), ('judge', $1)`, [
        JSON.stringify(judge),
      ]);
    }
    await database.exec(readFileSync(`prisma/migrations/${name}/migration.sql`, "utf8"));
  }
  const { baseUrl, model } = judge;
  expect(await rows("Endpoint")).toMatchObject([{ workspaceId: "first", baseUrl, model, isJudge: true }]);
  expect(await rows("EndpointKey")).toMatchObject([{ baseUrl, value: "sk-old" }]);
  expect(await rows("Setting")).toMatchObject([{ key: "other" }]);
});
