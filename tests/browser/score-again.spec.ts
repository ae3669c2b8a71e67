import { expect } from "@playwright/test";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { runSql } from "../support/sql";
import { addDataset, expectAccessible, signIn, test, visit } from "./fixtures";

test("after an upgrade an editor scores a dataset again, and can still open the old run", async ({
  page,
  site,
  team,
}) => {
  await signIn(page, team.owner);
  const id = await addDataset(page, jsonl(many(3, echoingBooking)));
  // As if an older version had scored it, and this server's worker had started since.
  await runSql(
    site.databaseUrl,
    `INSERT INTO "Setting" SELECT 'classifier-version:' || classifier, version FROM "Run" WHERE "datasetId" = '${id}'
      ON CONFLICT DO NOTHING;
    UPDATE "Run" SET version = '0.older' WHERE "datasetId" = '${id}'`,
  );
  await visit(page, `/datasets/${id}`);
  const offer = page.getByText("An older version of the classifier scored this dataset.");
  await expect(offer).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Score again" }).click();
  await expect(offer).toBeHidden();
  await expect(page.getByRole("button", { name: "Make a report" })).toBeVisible();
  await expect(page.getByTitle("Version 0.older")).toBeHidden();
  await page.getByRole("combobox", { name: "Run" }).selectOption({ index: 1 });
  await expect(page.getByTitle("Version 0.older")).toBeVisible();
});
