import { expect } from "@playwright/test";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { startEndpoint } from "../support/endpoint";
import { firstTeam } from "../support/team";
import { addDataset, expectAccessible, signIn, test, visit } from "./fixtures";

test("an owner sets up a judge, tries a label of their own, and runs a trial and then the rest", async ({
  page,
  site,
}) => {
  const endpoint = await startEndpoint();
  await signIn(page, firstTeam(site).owner);
  const id = await addDataset(page, jsonl(many(22, echoingBooking)));
  await visit(page, "/settings");
  await page.getByRole("button", { name: "Add an endpoint" }).click();
  const form = page.getByRole("dialog");
  await form.getByLabel("Name").fill("Local");
  await form.getByLabel("Address").fill(endpoint.url);
  await form.getByLabel("Default model").fill("small-model");
  await form.getByLabel("API key").fill("sk-secret");
  await expect(form.getByLabel("Use it for the judge")).toBeChecked();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save and test" }).click();
  await expect(page.getByText("small-model answered.")).toBeVisible();
  expect(endpoint.keys).toEqual(["Bearer sk-secret"]);

  await visit(page, "/labels/edit");
  await page.getByLabel("Name").fill("False promise");
  await page.getByLabel("Definition").fill("The speaker promises what it cannot give.");
  await page.getByRole("button", { name: "Try it on five" }).click();
  await expect(page.getByText("Confirms the booking.")).toHaveCount(5);
  await page.getByRole("button", { name: "Save version 1" }).click();
  await expect(page.getByText("custom_False_promise")).toBeVisible();
  await expectAccessible(page);

  await visit(page, "/labels/edit");
  await page.getByLabel("Name").fill("FALSE promise");
  await expect(page.getByRole("button", { name: "Save version 1" })).toBeDisabled();
  await page.getByRole("link", { name: "open False promise" }).click();
  await expect(page.getByRole("button", { name: "Save version 2" })).toBeDisabled();
  await page.getByRole("button", { name: "Retire this label" }).click();
  await page.getByRole("button", { name: "Bring it back" }).click();
  await expect(page.getByRole("button", { name: "Retire this label" })).toBeVisible();
  await expectAccessible(page);

  await visit(page, `/datasets/${id}/judge`);
  await expect(page.getByText(`small-model at ${endpoint.url}`)).toBeVisible();
  await page.getByRole("checkbox", { name: "False promise" }).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Try it on 20" }).click();
  await page.getByRole("button", { name: "Judge the other 2" }).click();
  await page.getByLabel("Cap in tokens").fill("1");
  await page.getByRole("dialog").getByRole("button", { name: "Judge the other 2" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("is used up already");
  await page.getByLabel("Cap in tokens").fill("");
  await page.getByRole("dialog").getByRole("button", { name: "Judge the other 2" }).click();
  await expect(page.getByText("Judged 22 of 22")).toBeVisible();
  await page.getByRole("link", { name: "Runs" }).click();
  await expect(page.getByText("22 conversations that both classified")).toBeVisible();
  await expectAccessible(page);

  await visit(page, `/datasets/${id}/judge`);
  await page.getByLabel("Conversations for the judge to read").fill("6");
  await expect(page.getByText("If it reads the longest, that is about 6 requests")).toBeVisible();
  await page.getByRole("button", { name: "Let the judge teach it" }).click();
  await expect(
    page.getByText("The judge scored 6 conversations, and a classifier tuned on its findings scored 16."),
  ).toBeVisible();
  await expect(page.getByRole("cell", { name: "LLM judge" })).toHaveCount(6);
  await expectAccessible(page);

  for (const path of ["/settings", "/api/v1/judge", "/api/v1/endpoints", `/api/v1/datasets/${id}`])
    expect(await (await page.request.get(path)).text()).not.toContain("sk-secret");
  await page.request.put("/api/v1/judge", { data: { baseUrl: `${endpoint.url}/other`, model: "small-model" } });
  await page.request.post("/api/v1/judge/test");
  expect(endpoint.keys.at(-1)).toBe("Bearer none");
  endpoint.close();
});
