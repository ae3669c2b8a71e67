import { PGlite } from "@electric-sql/pglite";
import { expect, onTestFinished, test } from "vitest";
import { dueVacuums } from "@/lib/server/db/embedded/vacuum";

test("a large table is vacuumed a dose at a time, long before a fifth of it has changed", async () => {
  const database = await PGlite.create();
  onTestFinished(() => database.close());
  const tidy = async () => {
    const statements = await dueVacuums(database);
    for (const statement of statements) await database.exec(statement);
    return statements.map((statement) => statement.replace(/ \(.*\)/, ""));
  };
  // Each row takes a page of 8 kB.
  await database.exec("CREATE TABLE wide (n int, pad text DEFAULT repeat('x', 900)) WITH (fillfactor = 10)");
  await database.exec("INSERT INTO wide SELECT generate_series(1, 30000)");
  expect(await tidy()).toEqual(["VACUUM wide", "ANALYZE wide"]);
  expect(await tidy()).toEqual([]);

  await database.exec("DELETE FROM wide WHERE n <= 2000");
  expect(await tidy()).toEqual([]);
  await database.exec("DELETE FROM wide WHERE n <= 4500");
  expect(await tidy()).toEqual(["VACUUM wide"]);
});
