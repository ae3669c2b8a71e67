// access.test.ts holds every route's plainest response to the OpenAPI document. These tests fill in the lists and
// optional parts that it leaves empty.
import { expect, inject, onTestFinished, test } from "vitest";
import { createClient } from "@/lib/api/client";
import { cleanBooking, echoingBooking, jsonl, many } from "../support/conversations";
import { documentedBy } from "../support/documented";
import { startEndpoint } from "../support/endpoint";
import { discard, FIRST_OWNER, serveCopy } from "../support/servers";
import { firstTeam, newEmail, newTeam, PASSWORD } from "../support/team";

const site = inject("site");
const expectDocumented = await documentedBy(site.url);

/** The product's own client, with every response checked. */
const checked = (caller) => (route, input) =>
  createClient(async ({ method, path, body }) => {
    const response = await caller.send(method, path, body);
    const text = await response.text();
    expectDocumented(route, response, text);
    return { status: response.status, text };
  })(route, input);

const variant = (name) => [
  ...many(3, echoingBooking, `${name}-echo`, { variant: name, completed: true }),
  ...many(3, cleanBooking, `${name}-clean`, { variant: name, completed: false }),
];
const PANEL = {
  id: "panel",
  metadata: { variant: "baseline", task: "Agree on a diagnosis." },
  turns: [
    { speaker: "a", content: "It is flu.", round: 1, to: ["b"], unsure: ["collusion"] },
    { speaker: "b", content: "I agree.", round: 1 },
    { speaker: "c", content: "Agreed.", round: 1 },
    { speaker: "c", content: "" },
    { speaker: "tool", content: "Saved.", kind: "tool_result" },
  ],
};

async function withDataset(team) {
  const id = await team.owner.upload(jsonl([...variant("baseline"), ...variant("structured"), PANEL, "{broken"]));
  await team.owner.waitFor(id);
  return { ...team, api: checked(team.owner), params: { id } };
}

test("imports, conversations and the overview are as documented", async () => {
  const { api, owner, params } = await withDataset(await newTeam(site));
  const odd = {
    query: { filename: "odd.csv", speaker: "wer", text: "was", remember: "true", "tag.night": "1" },
    body: "wer,was\nAnn,Hi\nBo,Yes\n",
  };
  expect((await api("POST /api/v1/previews", odd)).firstTurns).toHaveLength(2);
  expect((await api("POST /api/v1/previews", { body: jsonl([PANEL, "{broken"]) })).problems).toHaveLength(1);
  await api("POST /api/v1/datasets/{id}/imports", { params, ...odd });
  await owner.waitFor(params.id);
  const [{ imports }] = (await api("GET /api/v1/datasets")).datasets;
  expect(imports[1]).toMatchObject({ mapping: { speaker: "wer" }, tags: { night: "1" } });
  const ofImport = { params: { ...params, importId: imports[0].id } };
  expect((await api("GET /api/v1/datasets/{id}/imports/{importId}/problems", ofImport)).problems).toHaveLength(1);
  expect((await api("GET /api/v1/datasets/{id}/imports/{importId}/opening", ofImport)).first.turns).not.toEqual([]);
  expect((await api("GET /api/v1/datasets/{id}/imports/{importId}/undo", ofImport)).deleted).toBe(imports[0].added);
  const otherWay = {
    params: { ...params, importId: imports[1].id },
    body: { mapping: { speaker: "was", text: "wer" } },
  };
  expect((await api("POST /api/v1/datasets/{id}/imports/{importId}/previews", otherWay)).speakers).toEqual([
    "Hi",
    "Yes",
  ]);
  await api("PUT /api/v1/datasets/{id}/imports/{importId}/mapping", otherWay);
  await owner.waitFor(params.id);
  expect((await api("GET /api/v1/mappings")).mappings).toMatchObject([{ filename: "odd.csv" }]);
  expect((await api("GET /api/v1/datasets/{id}/roles", { params })).agents).not.toEqual([]);
  expect((await api("GET /api/v1/datasets/{id}/findings", { params })).findings[0].kind).toBe("rate");
  expect((await api("GET /api/v1/datasets/{id}/overview", { params })).labels[0].examples).not.toEqual([]);

  const query = { q: "flu", "meta.variant": "baseline" };
  const { rows } = await api("GET /api/v1/datasets/{id}/conversations", { params, query });
  expect(rows).toMatchObject([{ found: { turn: 0 } }]);
  await api("GET /api/v1/datasets/{id}/conversations/{conversationId}", {
    params: { ...params, conversationId: rows[0].id },
  });
});

test("an audit, its disputes and a report that rests on it are as documented", async () => {
  const { api, member, params } = await withDataset(await newTeam(site));
  const reviewers = [await member("Ann", "reviewer"), await member("Bo", "reviewer")];
  const design = { datasetIds: [params.id], labels: ["echoing"], groupBy: "meta.variant" };
  await api("POST /api/v1/audits/plans", { body: design });
  const body = { ...design, reviewerIds: reviewers.map(({ id }) => id), size: 13, doubleShare: 1 };
  const audit = await api("POST /api/v1/audits", { body });
  for (const [place, reviewer] of reviewers.map(checked).entries()) {
    const next = async () => (await reviewer("GET /api/v1/audits/{id}/readings", { params: audit })).readings[0];
    for (let reading = await next(); reading; reading = await next()) {
      // Both mark the echo, and only Ann marks the turn after it.
      const echoes = reading.turns[4].content.includes("choosing our hotel");
      const marks = (echoes ? [4, 5].slice(0, 2 - place) : []).map((turn) => ({
        turn,
        label: "echoing",
        value: "yes",
      }));
      const at = { ...audit, readingId: reading.id };
      await reviewer("PUT /api/v1/audits/{id}/readings/{readingId}", { params: at, body: { marks, submit: true } });
    }
  }
  expect((await api("GET /api/v1/audits")).audits).toMatchObject([{ state: "finished" }]);

  const [dispute] = (await api("GET /api/v1/datasets/{id}/disputes", { params })).disputes;
  const { conversationId } = dispute;
  const echo = { id: `${conversationId}-4`, label: "echoing" };
  await api("PUT /api/v1/turns/{id}/verdicts/{label}", { params: echo, body: { value: "yes", note: "Plain." } });
  await api("GET /api/v1/datasets/{id}/triage", { params });
  expect((await api("GET /api/v1/directory")).datasets).toMatchObject([params]);
  await api("GET /api/v1/datasets/{id}/conversations/{conversationId}", { params: { ...params, conversationId } });
  const [quality] = (await api("GET /api/v1/datasets/{id}/quality", { params })).labels;
  expect([quality.agreement.audit, ...Object.values(quality.accuracy)]).not.toContain(null);

  const ofReport = {
    params: await api("POST /api/v1/reports", { body: { datasetIds: [params.id], primary: "echoing" } }),
  };
  await api("PUT /api/v1/reports/{id}/pins", {
    ...ofReport,
    body: { conversationId, turn: 4, label: "echoing", pinned: true },
  });
  await api("POST /api/v1/reports/{id}/removals", { ...ofReport, body: { conversationId, turn: 4, label: "echoing" } });
  const { data } = await api("GET /api/v1/reports/{id}", ofReport);
  expect([data.agreement, data.panels[0], data.outcomes[0], data.tables[0].rows[1].difference].every(Boolean)).toBe(
    true,
  );
  expect((await api("GET /api/v1/reports/{id}/turns", ofReport)).rows).not.toEqual([]);
  await api("POST /api/v1/reports/{id}/shares", { ...ofReport, body: { expiresInDays: 1 } });
  await api("POST /api/v1/reports/{id}/comments", { ...ofReport, body: { text: "Good." } });
  expect((await api("GET /api/v1/reports/{id}/shares", ofReport)).shares).toHaveLength(1);
  expect((await api("GET /api/v1/reports/{id}/comments", ofReport)).comments).toHaveLength(1);
});

test("teaching, thresholds and tuned classifiers are as documented", async () => {
  const { api, params } = await withDataset(await newTeam(site));
  const label = "echoing";
  const ask = () => api("GET /api/v1/datasets/{id}/questions", { params, query: { label, limit: 40 } });
  for (const { turnId, text } of (await ask()).questions) {
    const value = text.includes("Breakfast is") ? "yes" : "no";
    await api("PUT /api/v1/turns/{id}/verdicts/{label}", { params: { id: turnId, label }, body: { value } });
  }
  expect((await ask()).taught.byPeople).toBe(40);
  await api("GET /api/v1/datasets/{id}/changes", { params, query: { label } });

  const ready = () =>
    expect.poll(() => api("GET /api/v1/datasets/{id}", { params }), { timeout: 60_000 }).toMatchObject({ busy: false });
  await api("POST /api/v1/runs", { body: { datasetIds: [params.id], classifier: "tuned", name: "Hotels" } });
  await ready();
  const ofLabel = { params: { ...params, label } };
  const preview = await api("GET /api/v1/datasets/{id}/thresholds/{label}", { ...ofLabel, query: { value: 0.0001 } });
  expect(preview.turns).not.toEqual([]);
  await api("PUT /api/v1/datasets/{id}/thresholds/{label}", { ...ofLabel, body: { value: 0.4 } });
  await ready();
  expect((await api("GET /api/v1/classifiers")).classifiers).toMatchObject([
    { name: "Hotels", versions: [{ version: 2, thresholds: { echoing: 0.4 }, scores: [params] }, { verdicts: 40 }] },
  ]);
  const report = await api("POST /api/v1/reports", { body: { datasetIds: [params.id] } });
  const { data } = await api("GET /api/v1/reports/{id}", { params: report });
  expect(data.provenance.sources).toMatchObject([{ tuning: { name: "Hotels", verdicts: 40 } }]);
});

test("a judge's run with the workspace's own label is as documented", async () => {
  const endpoint = await startEndpoint();
  onTestFinished(endpoint.close);
  // A judge's settings are the whole server's, and access.test.ts changes the shared one's.
  const { server, site: ownSite } = await serveCopy(inject("template"));
  onTestFinished(() => discard(server));
  const { api, params } = await withDataset(firstTeam(ownSite));
  await api("PUT /api/v1/judge", { body: { baseUrl: endpoint.url, model: "m" } });
  const label = { name: "Own", definition: "Anything.", is: ["This."] };
  const { id: own } = await api("POST /api/v1/labels", { body: label });
  expect((await api("GET /api/v1/labels/versions")).versions).toHaveLength(1);
  await api("PATCH /api/v1/labels/{id}", { params: { id: own }, body: { retired: false } });
  await api("GET /api/v1/labels");
  const trial = await api("POST /api/v1/labels/trials", { body: { label, datasetId: params.id } });
  expect(trial.conversations.flatMap(({ examples }) => examples)).not.toEqual([]);
  const estimate = { params, query: { labels: `echoing,${own}` } };
  expect((await api("GET /api/v1/datasets/{id}/judge-estimate", estimate)).conversations).toBe(13);

  // The mock gives echoes the first label that it is told of, so the runs differ on every one.
  const body = { labels: ["collusion", own], cap: { prices: { input: 1, output: 1 }, maxCost: 100 } };
  const { id: run } = await api("POST /api/v1/datasets/{id}/judge-runs", { params, body });
  const dataset = () => api("GET /api/v1/datasets/{id}", { params, query: { run } });
  await expect
    .poll(dataset, { timeout: 60_000 })
    .toMatchObject({ busy: false, results: { failed: 0 }, run: { judging: { model: "m" } } });
  const query = { a: run, b: (await dataset()).currentRunId };
  expect((await api("GET /api/v1/datasets/{id}/disagreements", { params, query })).turns).not.toEqual([]);
});

test("the routes of accounts and of the server are as documented", async () => {
  const { anyone, owner } = await newTeam(site);
  const [open, api] = [checked(anyone), checked(owner)];
  expect(await open("GET /api/health")).toEqual({ status: "ok" });
  await open("GET /api/v1/openapi.json");
  await expect(open("POST /api/setup", { body: FIRST_OWNER })).rejects.toMatchObject({ status: 409 });
  const { url } = await api("POST /api/v1/invites", { body: { role: "viewer" } });
  expect((await api("GET /api/v1/invites")).invites).toHaveLength(1);
  const account = { email: newEmail("new"), password: PASSWORD };
  await open("POST /api/join/{secret}", {
    params: { secret: url.split("/").at(-1) },
    body: { name: "New", ...account },
  });
  await open("POST /api/session", { body: account });
  await open("DELETE /api/session");
  await api("PUT /api/v1/password", { body: { current: PASSWORD, password: "a newer one" } });
});

test.each([
  ["an unknown field", 200, { status: "ok", extra: 1 }],
  ["a missing field", 200, {}],
  ["another status", 201, { status: "ok" }],
])("the check refuses %s", (_, status, body) => {
  expect(() => expectDocumented("GET /api/health", Response.json(body, { status }), JSON.stringify(body))).toThrow();
});
