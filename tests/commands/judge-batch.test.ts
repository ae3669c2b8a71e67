import { execFile } from "node:child_process";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startBatchEndpoint } from "../support/batch-endpoint";
import { echoingBooking, jsonl, parseJsonl } from "../support/conversations";
import { completion, fails, judgeEchoes, says, transcriptOf } from "../support/endpoint";
import { BIN, environment, newDataFolder } from "../support/turnwise";

const tasksOf = (requests) => requests.map((request) => transcriptOf(request).task).sort();

async function setUp(count = 3, env = {}) {
  const [folder, endpoint] = [newDataFolder(), await startBatchEndpoint()];
  onTestFinished(() => {
    endpoint.close();
    rmSync(folder, { recursive: true });
  });
  const log = join(folder, "log.jsonl");
  writeFileSync(log, jsonl(Array.from({ length: count }, (_, n) => echoingBooking(`c${n}`, { task: `t${n}` }))));
  const settings = { OPENAI_BASE_URL: endpoint.url, TURNWISE_MODEL: "m", ...env };
  let child;
  const run = (...flags) =>
    new Promise((resolve) => {
      const args = [BIN, "analyze", log, "--judge", "--batch", "--json", ...flags];
      child = execFile("node", args, { env: environment(folder, settings) }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? error?.signal ?? 0, stderr, records: stdout ? parseJsonl(stdout) : [] }),
      );
    });
  /** Acts in place of the first such call. */
  const once = (wanted, act) => {
    endpoint.intercept = (call, carryOut) => {
      if (call !== wanted) return carryOut();
      endpoint.intercept = (_, next) => next();
      return act(carryOut);
    };
  };
  return { endpoint, folder, run, once, kill: () => void child.kill("SIGKILL") };
}

const scoresOf = ({ records }) => records.map(({ turns }) => turns[4].scores?.echoing);

test.each([
  ["after the upload", "POST files", true],
  ["before the batch starts", "POST batches", false],
  ["before it hears that the batch started", "POST batches", true],
  ["while it waits", "GET batches/ID", false],
  ["while it collects", "GET files/ID/content", false],
  ["while it tidies up", "DELETE files/ID", false],
])("a command killed %s resumes, and pays once", async (_, call, isCarriedOut) => {
  const { endpoint, folder, run, once, kill } = await setUp(3, { TURNWISE_TIMEOUT_SECONDS: "2" });
  once(call, async (carryOut) => {
    if (isCarriedOut) await carryOut();
    kill();
  });
  expect((await run()).code).toBe("SIGKILL");
  expect(scoresOf(await run())).toEqual([0.9, 0.9, 0.9]);
  expect(endpoint.batches).toHaveLength(1);
  expect(tasksOf(endpoint.billed)).toEqual(["t0", "t1", "t2"]);
  expect(readdirSync(join(folder, "judge-batches"))).toEqual([]);
});

test.each([
  ["a lost answer to starting", "POST batches", (carryOut) => carryOut().then(() => undefined)],
  [
    "a download that breaks off",
    "GET files/ID/content",
    async (carryOut) => ({ ...(await carryOut()), breaksOff: true }),
  ],
])("%s costs nothing more", async (_, call, act) => {
  const { endpoint, run, once } = await setUp();
  once(call, act);
  const result = await run();
  expect(scoresOf(result)).toEqual([0.9, 0.9, 0.9]);
  expect(result.stderr).toContain("Used 3 requests, 300 tokens in and 30 out.");
  expect(endpoint.batches).toHaveLength(1);
  expect(endpoint.files.has(endpoint.batches[0].input_file_id)).toBe(false);
});

test("two commands at once share one batch", async () => {
  const { endpoint, run } = await setUp();
  expect((await Promise.all([run(), run()])).flatMap(scoresOf)).toEqual(Array(6).fill(0.9));
  expect(endpoint.billed).toHaveLength(3);
});

test("a command does not send a batch that another finished while it was uploading", async () => {
  const { endpoint, run, once } = await setUp();
  once("POST files", (carryOut) => run().then(carryOut));
  expect(scoresOf(await run())).toEqual(Array(3).fill(0.9));
  expect(endpoint.billed).toHaveLength(3);
});

test("lines that expire, fail, go missing or make no sense are failures, and only they are sent again", async () => {
  const { endpoint, run } = await setUp(6);
  const script = {
    t1: "expired",
    t2: fails(500, { message: "Broke." }),
    t3: "missing",
    t4: says("All fine."),
    t5: completion({ content: '{"findings": []}' }, "length"),
  };
  endpoint.answer = (request) => script[transcriptOf(request).task] ?? judgeEchoes(request);
  const { code, records } = await run();
  expect(code).toBe(1);
  expect(records.map(({ error }) => error)).toEqual([
    undefined,
    ...[/expired before/, /500 Broke/, /no reply/, /not JSON/, /cut off/].map((cause) => expect.stringMatching(cause)),
  ]);
  expect(JSON.stringify(records.slice(1))).not.toContain("scores");

  Object.assign(endpoint, { answer: judgeEchoes, billed: [] });
  expect(scoresOf(await run())).toEqual(Array(6).fill(0.9));
  expect(tasksOf(endpoint.billed)).toEqual(["t1", "t2", "t3", "t4", "t5"]);
});

test("a refused option and a full queue lead to batches that suit the endpoint", async () => {
  const { endpoint, run } = await setUp(4);
  endpoint.queueRoom = 2;
  endpoint.answer = (request) =>
    request.max_tokens ? fails(400, { message: "Use 'max_completion_tokens' instead." }) : judgeEchoes(request);
  expect(scoresOf(await run())).toEqual(Array(4).fill(0.9));
  expect(endpoint.billed).toHaveLength(4);
});

test("every window of a long conversation goes in one batch", async () => {
  const { endpoint, run } = await setUp(1, { TURNWISE_WINDOW_TOKENS: "100" });
  expect((await run()).code).toBe(0);
  expect(endpoint.batches).toHaveLength(1);
  expect(endpoint.billed.length).toBeGreaterThan(1);
});

test("a cap holds even if every reply is as long as it may be", async () => {
  const { endpoint, run } = await setUp(8);
  endpoint.answer = (request) => ({
    body: { ...judgeEchoes(request).body, usage: { prompt_tokens: 1000, completion_tokens: request.max_tokens } },
  });
  const { code, records } = await run("--prices", "1,10", "--max-cost", "0.2");
  expect(endpoint.billed).toHaveLength(Math.floor(0.2 / 0.04196));
  expect(records.filter(({ error }) => /cap was reached/.test(error))).toHaveLength(4);
  expect(code).toBe(1);
});

test("batches need the cache, and an endpoint that has none is named as the cause", async () => {
  const { endpoint, run } = await setUp();
  const calls = [];
  endpoint.intercept = (call) => calls.push(call) && fails(404, {});
  expect((await run("--no-cache")).stderr).toMatch(/cannot go with --no-cache/);
  expect(calls).toEqual([]);
  expect((await run()).records[0].error).toMatch(/has no Batch API/);
});
