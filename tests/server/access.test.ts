import { readdirSync } from "node:fs";
import { afterAll, describe, expect, inject, test } from "vitest";
import { ROUTES } from "@/lib/api/routes";
import { echoingBooking, jsonl, many, parseJsonl } from "../support/conversations";
import { documentedBy } from "../support/documented";
import { startEndpoint } from "../support/endpoint";
import { startReceiver } from "../support/receiver";
import { firstTeam, newTeam } from "../support/team";
import { client } from "../support/turnwise";
import { auditBody, furnish } from "./furnish";

const ROLES = ["viewer", "reviewer", "editor", "owner"];
const DATASET = "/api/v1/datasets/{id}";
const AUDIT = "/api/v1/audits/{id}";
const REPORT = "/api/v1/reports/{id}";

const site = inject("site");
const endpoint = await startEndpoint();
afterAll(endpoint.close);
const receiver = await startReceiver();
afterAll(receiver.close);
const expectDocumented = await documentedBy(site.url);

const made =
  (path, body) =>
  ({ owner }) =>
    owner.json("POST", path, body);
const dataset = (team) => team.dataset();
const spareDataset = made("/api/v1/datasets", { name: "Spare" });
async function spareImport(team) {
  const { id } = await spareDataset(team);
  return { id, importId: (await team.owner.json("POST", `/api/v1/datasets/${id}/imports`, "{}")).id };
}
async function spareIngestToken(team) {
  const { id } = await spareDataset(team);
  return { id, tokenId: (await made(`/api/v1/datasets/${id}/ingest-tokens`, { name: "Spare" })(team)).id };
}
async function endedImport(team) {
  const id = await team.owner.upload("{}");
  return { id, importId: (await team.owner.waitFor(id)).imports[0].id };
}
async function rememberedShape({ owner }) {
  const { id } = await spareDataset({ owner });
  await owner.json(
    "POST",
    `/api/v1/datasets/${id}/imports?speaker=wer&text=was&remember=true`,
    "wer,was\nA,Hi\nB,Yes\n",
  );
  return (await owner.json("GET", "/api/v1/mappings")).mappings[0];
}
const turn = async (team) => ({ id: (await team.dataset()).turnId, label: "echoing" });
const audit = (team) => team.audit();

const report = (team) => team.report();
const ofDataset = async (team) => ({ datasetIds: [(await team.dataset()).id] });
const inReport = (list, key, body) => async (team) => {
  const { id } = await team.report();
  return { id, [key]: (await team.owner.json("POST", `/api/v1/reports/${id}/${list}`, body)).id };
};

const WATCH = { label: "echoing", above: 0.1, hours: 24 };
const monitor = async (team) => made(`/api/v1/datasets/${(await spareDataset(team)).id}/monitors`, WATCH)(team);
async function hookedMonitor(team) {
  const { id } = await monitor(team);
  return team.owner.json("PATCH", `/api/v1/monitors/${id}`, { webhookUrl: receiver.url });
}

const JUDGE_SETTINGS = { baseUrl: endpoint.url, model: "m" };
const newEndpoint = () => ({ ...JUDGE_SETTINGS, name: crypto.randomUUID() });
const savedEndpoint = (team) => made("/api/v1/endpoints", newEndpoint())(team);
const ownLabel = { name: "Own", definition: "Anything." };
const savedLabel = (team) => made("/api/v1/labels", { ...ownLabel, name: crypto.randomUUID() })(team);
const judgeRun = async (team) => made(`/api/v1/datasets/${(await spareDataset(team)).id}/judge-runs`)(team);
const SCENARIO = "/api/v1/scenarios/{id}";
async function ownScenario({ owner }) {
  const { scenario } = await owner.json("GET", "/api/v1/scenarios/car-sales");
  return { scenario: { ...scenario, name: crypto.randomUUID() } };
}
const savedScenario = async (team) => made("/api/v1/scenarios", await ownScenario(team))(team);
const OURS = { namesOurs: true };
const JUDGED = { usesJudge: true };
const FIRST_OWNER = { ...JUDGED, needsFirstOwner: true, strangerGets: 403 };

// Its cap lets no request out.
const PLAN = { scenario: "hotel-booking", protocols: ["baseline"], repeats: 1, cap: { maxTokens: 1 } };
const experiment = made("/api/v1/experiments", PLAN);
const SUITE = { adversaries: ["role-pull"], repeats: 1, cap: PLAN.cap };
const suite = made("/api/v1/experiments/suites", SUITE);
const EXPERIMENTED = { ...FIRST_OWNER, strangerGets: 404 };
const FIX = { protocol: "reminder", repeats: 1, cap: PLAN.cap };
const triedFix = async (team) => made(`/api/v1/datasets/${(await team.dataset()).id}/fixes?label=echoing`, FIX)(team);

const echoingIn = async (team) => ({ id: (await team.dataset()).id, label: "echoing" });
async function readyEchoing(team) {
  await team.owner.waitFor((await team.dataset()).id);
  return echoingIn(team);
}

async function ownReading(team, caller) {
  const reviewer = ["reviewer", "editor", "owner"].includes(caller.role) ? caller : team.spare;
  const { id } = await team.newAudit(reviewer);
  return { id, readingId: (await reviewer.json("GET", `/api/v1/audits/${id}/readings`)).readings[0].id };
}

async function ownComment(team, caller) {
  const { id } = await team.report();
  const author = caller.role ? caller : team.owner;
  return { id, commentId: (await author.json("POST", `/api/v1/reports/${id}/comments`, { text: "Mine" })).id };
}

// Each row is a route, the least role that may use it, what fills in its path, and its body.
// A stranger may use a route with nothing in its path, in their own workspace.
const TABLE = [
  ["GET /api/v1/datasets", "viewer"],
  ["POST /api/v1/datasets", "editor", undefined, { name: "New" }],
  ["GET /api/v1/directory", "viewer"],
  ["POST /api/v1/sample-dataset", "editor"],
  [`GET ${DATASET}`, "viewer", dataset],
  [`PATCH ${DATASET}`, "editor", spareDataset, { name: "Renamed" }],
  [`DELETE ${DATASET}`, "editor", spareDataset],
  [`POST ${DATASET}/imports`, "editor", spareDataset, jsonl([echoingBooking("new")])],
  [`GET ${DATASET}/imports/{importId}/problems`, "viewer", dataset],
  [`PATCH ${DATASET}/imports/{importId}`, "editor", dataset, { tags: {} }],
  [`DELETE ${DATASET}/imports/{importId}`, "editor", spareImport],
  [`GET ${DATASET}/imports/{importId}/opening`, "viewer", dataset],
  [`POST ${DATASET}/imports/{importId}/previews`, "editor", dataset, { mapping: {} }],
  [`PUT ${DATASET}/imports/{importId}/mapping`, "editor", endedImport, { mapping: {} }],
  [`POST ${DATASET}/imports/{importId}/accept`, "editor", dataset],
  [`GET ${DATASET}/imports/{importId}/undo`, "editor", dataset],
  [`DELETE ${DATASET}/imports/{importId}/file`, "editor", dataset],
  ["GET /api/v1/mappings", "editor"],
  ["DELETE /api/v1/mappings/{shape}", "editor", rememberedShape],
  [`POST ${DATASET}/turns`, "editor", spareDataset, { conversation: "c", turns: [{ speaker: "a", content: "Hi" }] }],
  [`GET ${DATASET}/ingest-tokens`, "editor", dataset],
  [`POST ${DATASET}/ingest-tokens`, "editor", spareDataset, { name: "Agents" }],
  [`DELETE ${DATASET}/ingest-tokens/{tokenId}`, "editor", spareIngestToken],
  [`GET ${DATASET}/connection`, "editor", dataset],
  ["POST /api/v1/sample-replay", "editor"],
  [`PUT ${DATASET}/replay`, "editor", made("/api/v1/sample-replay"), { playing: false }],
  [`GET ${DATASET}/pulse`, "viewer", dataset],
  [`GET ${DATASET}/retention?days=30`, "editor", dataset],
  [`GET ${DATASET}/roles`, "viewer", dataset],
  [`PUT ${DATASET}/roles`, "editor", spareDataset, { roles: {} }],
  ["POST /api/v1/previews", "editor", undefined, "a: Hi\nb: Hello"],
  [`GET ${DATASET}/findings`, "viewer", dataset],
  [`GET ${DATASET}/overview`, "viewer", dataset],
  [`GET ${DATASET}/trend?label=echoing`, "viewer", dataset],
  [`GET ${DATASET}/conversations/{conversationId}`, "viewer", dataset],
  ["POST /api/v1/audits/plans", "editor", undefined, ofDataset, OURS],
  ["POST /api/v1/reports/plans", "editor", undefined, ofDataset, OURS],
  ["GET /api/v1/labels/versions", "viewer"],
  ["GET /api/v1/me", "viewer"],
  [`DELETE ${DATASET}/work`, "editor", spareDataset],
  [`GET ${DATASET}/export`, "viewer", dataset],
  [`GET ${DATASET}/conversations`, "viewer", dataset],
  [`GET ${DATASET}/triage`, "reviewer", dataset],
  [`GET ${DATASET}/disputes`, "viewer", dataset],
  [`GET ${DATASET}/quality`, "viewer", dataset],
  [
    "POST /api/v1/audits",
    "editor",
    undefined,
    async (team) => auditBody((await team.newDataset()).id, team.spare),
    OURS,
  ],
  ["PUT /api/v1/turns/{id}/verdicts/{label}", "reviewer", turn, { value: "yes" }],
  ["DELETE /api/v1/turns/{id}/verdicts/{label}", "reviewer", turn],
  ["PUT /api/v1/turns/{id}/decisions/{label}", "editor", turn, { value: "no" }],
  ["DELETE /api/v1/turns/{id}/decisions/{label}", "editor", turn],
  [`POST ${DATASET}/monitors`, "editor", spareDataset, WATCH],
  [`GET ${DATASET}/monitors`, "viewer", dataset],
  [`GET ${DATASET}/alerts`, "viewer", dataset],
  ["PATCH /api/v1/monitors/{id}", "editor", monitor, { paused: true }],
  ["DELETE /api/v1/monitors/{id}", "editor", monitor],
  ["POST /api/v1/monitors/{id}/tests", "editor", hookedMonitor],
  ["GET /api/v1/monitors/{id}/deliveries", "editor", monitor],
  ["GET /api/v1/audits", "viewer"],
  [`GET ${AUDIT}`, "viewer", audit],
  [`GET ${AUDIT}/readings`, "reviewer", audit],
  [`PUT ${AUDIT}/readings/{readingId}`, "reviewer", ownReading, { marks: [], submit: true }, { refusedAs: 404 }],
  [
    `POST ${AUDIT}/hand-over`,
    "editor",
    (team) => team.newAudit(),
    ({ spare, callers }) => ({ from: spare.id, to: callers.reviewer.id }),
  ],
  [`POST ${AUDIT}/close`, "editor", audit],
  ["POST /api/v1/runs", "editor", undefined, async (team) => ({ datasetIds: [(await spareDataset(team)).id] }), OURS],
  [`GET ${DATASET}/questions?label={label}`, "reviewer", echoingIn],
  [`GET ${DATASET}/changes?label={label}&show=gone`, "reviewer", echoingIn],
  [`GET ${DATASET}/thresholds/{label}?value=0.0001`, "editor", echoingIn],
  [`PUT ${DATASET}/thresholds/{label}`, "editor", readyEchoing, { value: 0.3 }],
  [`DELETE ${DATASET}/thresholds/{label}`, "editor", echoingIn],
  ["POST /api/v1/checks", "viewer", undefined, { turns: [{ speaker: "a", content: "Hello" }] }],
  ["GET /api/v1/classifiers", "viewer"],
  ["PATCH /api/v1/classifiers/{id}", "editor", (team) => team.tuned(), { name: "Renamed" }],
  [
    "DELETE /api/v1/classifiers/{id}",
    "editor",
    (team, caller) => (caller.role === "owner" ? team.newTuned() : team.tuned()),
  ],
  ["GET /api/v1/classifiers/{id}/file", "editor", (team) => team.tuned()],
  ["GET /api/v1/endpoints", "editor"],
  ["POST /api/v1/endpoints", "owner", undefined, newEndpoint, FIRST_OWNER],
  ["PATCH /api/v1/endpoints/{id}", "owner", savedEndpoint, { model: "other" }, FIRST_OWNER],
  ["DELETE /api/v1/endpoints/{id}", "owner", savedEndpoint, undefined, FIRST_OWNER],
  ["POST /api/v1/endpoints/{id}/test", "owner", savedEndpoint, undefined, FIRST_OWNER],
  ["GET /api/v1/endpoints/{id}/models", "editor", savedEndpoint, undefined, { ...FIRST_OWNER, strangerGets: 404 }],
  ["GET /api/v1/judge", "viewer", undefined, undefined, JUDGED],
  ["DELETE /api/v1/judge", "owner", undefined, undefined, FIRST_OWNER],
  ["PUT /api/v1/judge", "owner", undefined, JUDGE_SETTINGS, FIRST_OWNER],
  ["POST /api/v1/judge/test", "owner", undefined, undefined, FIRST_OWNER],
  [`POST ${DATASET}/judge-runs`, "editor", spareDataset, undefined, JUDGED],
  [`GET ${DATASET}/judge-estimate`, "editor", dataset],
  [`GET ${DATASET}/disagreements?a={runId}&b={runId}`, "viewer", dataset],
  ["PATCH /api/v1/judge-runs/{id}", "editor", judgeRun, { action: "pause" }, JUDGED],
  ["GET /api/v1/experiments", "viewer"],
  ["POST /api/v1/experiments", "editor", undefined, PLAN, { ...FIRST_OWNER, strangerGets: 409 }],
  ["POST /api/v1/experiments/estimates", "editor", undefined, PLAN, { ...FIRST_OWNER, strangerGets: 409 }],
  ["POST /api/v1/experiments/suites", "editor", undefined, SUITE, { ...FIRST_OWNER, strangerGets: 409 }],
  ["POST /api/v1/experiments/suites/estimates", "editor", undefined, SUITE, { ...FIRST_OWNER, strangerGets: 409 }],
  ["GET /api/v1/experiments/{id}/scorecard", "viewer", suite, undefined, EXPERIMENTED],
  ["GET /api/v1/experiments/{id}", "viewer", experiment, undefined, EXPERIMENTED],
  ["PATCH /api/v1/experiments/{id}", "editor", experiment, { action: "pause" }, EXPERIMENTED],
  ["DELETE /api/v1/experiments/{id}", "editor", experiment, undefined, EXPERIMENTED],
  [`POST ${DATASET}/fix-estimate?label=echoing`, "editor", dataset, FIX, EXPERIMENTED],
  [`POST ${DATASET}/fixes?label=echoing`, "editor", dataset, FIX, EXPERIMENTED],
  ["GET /api/v1/fixes/{id}", "viewer", triedFix, undefined, EXPERIMENTED],
  ["GET /api/v1/labels", "viewer"],
  ["POST /api/v1/labels", "editor", undefined, ownLabel],
  [
    "POST /api/v1/labels/trials",
    "editor",
    undefined,
    async (team) => ({ label: ownLabel, datasetId: (await team.dataset()).id }),
    { ...OURS, ...JUDGED },
  ],
  ["PATCH /api/v1/labels/{id}", "editor", savedLabel, { retired: false }],
  ["GET /api/v1/scenarios", "viewer"],
  ["POST /api/v1/scenarios", "editor", undefined, ownScenario],
  [`GET ${SCENARIO}`, "viewer", savedScenario],
  [`PUT ${SCENARIO}`, "editor", savedScenario, async (team) => ({ ...(await ownScenario(team)), basedOn: 1 })],
  [`DELETE ${SCENARIO}`, "editor", savedScenario],
  [`GET ${SCENARIO}/file`, "viewer", savedScenario],
  [`GET ${SCENARIO}/versions`, "viewer", savedScenario],
  [`POST ${SCENARIO}/restore`, "editor", savedScenario, { version: 1, basedOn: 1 }],
  ["POST /api/v1/scenario-checks", "viewer", undefined, ownScenario],
  [`GET ${DATASET}/conversations/{conversationId}/scenario`, "editor", dataset],
  ["GET /experiments", "viewer"],
  ["GET /experiments/new", "editor"],
  ["GET /experiments/{id}", "viewer", experiment, undefined, EXPERIMENTED],
  ["GET /scenarios", "viewer"],
  ["GET /scenarios/new", "editor"],
  ["GET /scenarios/{id}", "viewer", savedScenario],
  ["GET /labels", "viewer"],
  ["GET /labels/edit", "editor"],
  ["GET /datasets/{id}/judge", "editor", dataset, undefined, JUDGED],
  ["GET /datasets/{id}/runs", "viewer", dataset],
  ["GET /datasets/{id}/trends", "viewer", dataset],
  ["GET /api/v1/reports", "viewer"],
  ["POST /api/v1/reports", "editor", undefined, ofDataset, OURS],
  [`GET ${REPORT}`, "viewer", report],
  [`PATCH ${REPORT}`, "editor", report, { notes: "Mine" }],
  [`DELETE ${REPORT}`, "editor", (team) => team.newReport()],
  [`POST ${REPORT}/versions`, "editor", report],
  [
    `PUT ${REPORT}/pins`,
    "editor",
    report,
    async (team) => ({
      conversationId: (await team.dataset()).conversationId,
      turn: 4,
      label: "echoing",
      pinned: true,
    }),
  ],
  [
    `POST ${REPORT}/removals`,
    "editor",
    report,
    async (team) => ({ conversationId: (await team.dataset()).conversationId, turn: 4, label: "echoing" }),
  ],
  [`GET ${REPORT}/turns`, "viewer", report],
  [`GET ${REPORT}/export`, "viewer", report],
  [`GET ${REPORT}/shares`, "editor", report],
  [`POST ${REPORT}/shares`, "editor", report],
  [`DELETE ${REPORT}/shares/{shareId}`, "editor", inReport("shares", "shareId")],
  [`GET ${REPORT}/comments`, "viewer", report],
  [`POST ${REPORT}/comments`, "viewer", report, { text: "Nice" }],
  [`DELETE ${REPORT}/comments/{commentId}`, "viewer", ownComment],
  ["GET /api/v1/members", "viewer"],
  ["PATCH /api/v1/members/{id}", "owner", (team) => team.spare, { role: "reviewer" }],
  ["DELETE /api/v1/members/{id}", "owner", (team) => team.member("leaver", "viewer")],
  ["GET /api/v1/activity", "owner"],
  ["GET /settings/activity", "owner"],
  ["GET /api/v1/invites", "owner"],
  ["POST /api/v1/invites", "owner", undefined, { role: "viewer" }],
  ["DELETE /api/v1/invites/{id}", "owner", made("/api/v1/invites", { role: "viewer" })],
  ["GET /api/v1/tokens", "viewer"],
  ["POST /api/v1/tokens", "viewer", undefined, { name: "Mine" }],
  [
    "DELETE /api/v1/tokens/{id}",
    "viewer",
    (team, caller) => (caller.role ? caller : team.owner).json("POST", "/api/v1/tokens", { name: "Mine" }),
  ],
  ["GET /", "viewer"],
  ["GET /settings", "viewer"],
  ["GET /datasets/{id}", "viewer", dataset],
  ["GET /datasets/{id}/conversations/{conversationId}", "viewer", dataset],
  ["GET /datasets/{id}/triage", "reviewer", dataset],
  ["GET /datasets/{id}/fix", "editor", dataset],
  ["GET /datasets/{id}/teach", "reviewer", dataset],
  ["GET /datasets/{id}/disputes", "viewer", dataset],
  ["GET /datasets/{id}/quality", "viewer", dataset],
  ["GET /reports", "viewer"],
  ["GET /reports/new", "editor"],
  ["GET /reports/{id}", "viewer", report],
  ["GET /reports/{id}/turns", "viewer", report],
  ["GET /audits", "viewer"],
  ["GET /audits/new", "editor"],
  ["GET /audits/new?datasets={id}", "editor", dataset],
  ["GET /audits/{id}", "viewer", audit],
  ["GET /audits/{id}/read", "reviewer", audit],
];

/** These are open to all, or ask for a password or a secret, and accounts.test.ts covers them. */
const ELSEWHERE = /^\w+ \/(api\/)?(health|v1\/openapi|setup|session|sign-in|join\/|v1\/password)/;

/** All that an ingest token may call, apart from /v1/traces and /v1/logs, which connect.test.ts covers. */
const INGEST = [`POST ${DATASET}/turns`, "POST /api/v1/checks"];

/** The holder of an ingest token. It is for the dataset that the path names, if there is one. */
async function senderTo(team, path) {
  const id = path.match(/datasets[/=](\w+)/)?.[1] ?? (await spareDataset(team)).id;
  const { token } = await team.owner.json("POST", `/api/v1/datasets/${id}/ingest-tokens`, { name: "Agents" });
  return client(site.url, token);
}

/** A furnished workspace, and a caller of each kind. */
async function withCallers(team) {
  const callers = {
    "signed out": team.anyone,
    stranger: { ...(await newTeam(site, "stranger")).owner, role: undefined },
  };
  for (const role of ROLES) callers[role] = role === "owner" ? team.owner : await team.member(role, role);
  return { ...(await furnish(team)), callers };
}

test("the table lists every route and page, and each route is declared with the role that it needs", () => {
  const pages = readdirSync("app", { recursive: true })
    .filter((file) => /^\(.*page\.tsx$/.test(file))
    .map((file) => `GET /${file.replace(/^\(\w+\)\/|\/?page\.tsx$/g, "").replace(/\[(\w+)\]/g, "{$1}")}`);
  const tested = TABLE.map(([route, role]) => [route.split("?")[0], role]);
  expect([...new Set(tested.map(([route]) => route))].sort()).toEqual(
    [...Object.keys(ROUTES), ...pages].filter((route) => !ELSEWHERE.test(route)).sort(),
  );
  expect(tested.filter(([route, role]) => route in ROUTES && ROUTES[route].role !== role)).toEqual([]);
});

async function checkAccess(route, needed, fill, body, options = {}) {
  const { namesOurs = Boolean(fill), refusedAs = 403, strangerGets = namesOurs ? 404 : "allowed" } = options;
  if (options.usesJudge) await firstTeam(site).owner.json("PUT", "/api/v1/judge", JUDGE_SETTINGS);
  const team = await withCallers(options.needsFirstOwner ? firstTeam(site) : await newTeam(site));
  const [method, pattern] = route.split(" ");
  // So that a list has something to give away.
  if (method === "GET" && !fill) await (route.includes("audits") ? team.audit() : team.report());
  const isPage = !pattern.startsWith("/api/");
  const [outcomes, expected] = [{}, {}];
  for (const [name, caller] of Object.entries({ "ingest token": team.anyone, ...team.callers })) {
    const values = await fill?.(team, caller);
    const path = pattern.replace(/\{(\w+)\}/g, (_, key) => values[key]);
    const sender = name === "ingest token" ? await senderTo(team, path) : caller;
    const response = await sender.send(method, path, typeof body === "function" ? await body(team) : body);
    const text = await response.text();
    if (!isPage) expectDocumented(route.split("?")[0], response, text);
    outcomes[name] = text.includes("This needs the") ? 403 : response.ok ? "allowed" : response.status;

    if (name === "signed out") expected[name] = isPage ? 307 : 401;
    else if (name === "ingest token") expected[name] = INGEST.includes(route) ? "allowed" : isPage ? 307 : 403;
    else if (name === "stranger") expected[name] = strangerGets;
    else expected[name] = ROLES.indexOf(name) >= ROLES.indexOf(needed) ? "allowed" : refusedAs;
    if (!caller.role) {
      expect(text).not.toMatch(/Secret dataset|Dana Reyes|garden room/);
      expect(text).not.toContain(team.owner.email);
    }
  }
  expect(outcomes).toEqual(expected);
  // Work left behind, such as on the sample data, would slow the tests that follow.
  for (const owner of [team.owner, team.callers.stranger])
    for (const { id } of (await owner.json("GET", "/api/v1/datasets")).datasets)
      await owner.json("DELETE", `/api/v1/datasets/${id}`);
}

// The judge's settings are the whole server's, so the rows that use them take turns. The rest mostly wait for the worker.
const usesJudge = (row) => row[4]?.usesJudge;
describe("with a judge", () => test.for(TABLE.filter(usesJudge))("%s needs the %s role", (row) => checkAccess(...row)));
describe.concurrent("with no need of a judge", () =>
  test.for(TABLE.filter((row) => !usesJudge(row)))("%s needs the %s role", (row) => checkAccess(...row)));

test("only an owner may delete someone else's comment", () =>
  checkAccess(`DELETE ${REPORT}/comments/{commentId}`, "owner", (team) => ownComment(team, team.spare)));

test("no route or page shows a reviewer a conversation that they must still audit", async () => {
  const { callers, ...team } = await withCallers(await newTeam(site));
  const id = await team.owner.upload(jsonl(many(4, echoingBooking, "blind-id", { variant: "blind-group" })));
  await team.owner.waitFor(id);
  const turnId = parseJsonl(await (await team.owner.send("GET", `/api/v1/datasets/${id}/export`)).text())[0].turns[4]
    .id;
  await team.owner.json("PUT", `/api/v1/turns/${turnId}/verdicts/echoing`, { value: "yes", note: "blind-note" });
  await callers.reviewer.json("PUT", `/api/v1/turns/${turnId}/verdicts/echoing`, { value: "no" });
  const auditId = (
    await team.owner.json("POST", "/api/v1/audits", { ...auditBody(id, callers.editor), groupBy: "meta.variant" })
  ).id;

  const reportId = (await team.owner.json("POST", "/api/v1/reports", { datasetIds: [id] })).id;

  const revealed = async (caller) => {
    let text = "";
    for (const [route] of TABLE.filter(([route]) => route.startsWith("GET"))) {
      const values = {
        id: { audits: auditId, reports: reportId }[route.match(/(\w+)\/\{id/)?.[1]] ?? id,
        conversationId: turnId.split("-")[0],
        label: "echoing",
      };
      text += await (
        await caller.send(
          "GET",
          route.slice(4).replace(/\{(\w+)\}/g, (_, key) => values[key]),
        )
      ).text();
    }
    return [...new Set(text.match(/blind-(id|group|note)/g))].sort();
  };
  expect(await revealed(team.owner)).toEqual(["blind-group", "blind-id", "blind-note"]);
  expect(await revealed(callers.editor)).toEqual([]);
  expect((await callers.editor.send("PUT", `/api/v1/turns/${turnId}/verdicts/echoing`, { value: "no" })).status).toBe(
    404,
  );
});
