import { expect, inject, test } from "vitest";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { newTeam } from "../support/team";

test("a report's table is logged as holding no conversation text", async () => {
  const { owner } = await newTeam(inject("site"));
  const datasetId = await owner.upload(jsonl(many(2, echoingBooking)));
  await owner.waitFor(datasetId);
  const { id } = await owner.json("POST", "/api/v1/reports", { datasetIds: [datasetId] });
  for (const format of ["html", "csv"])
    await (await owner.send("GET", `/api/v1/reports/${id}/export?format=${format}`)).text();
  expect((await owner.json("GET", "/api/v1/activity?kind=exports")).entries).toMatchObject([
    { detail: "Version 1, without conversation text." },
    { detail: "Version 1, with conversation text." },
  ]);
});
