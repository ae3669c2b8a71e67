import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const BIN = process.env.TURNWISE_TEST_BIN ?? fileURLToPath(new URL("../../bin/turnwise.js", import.meta.url));

export const newDataFolder = () => mkdtempSync(join(tmpdir(), "turnwise-test-"));

// A developer's own settings must never point a test at real data.
export const environment = (folder, env) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^TURNWISE_(OIDC_|PASSWORDS)/.test(name))),
  DATABASE_URL: "",
  TURNWISE_URL: "",
  TURNWISE_SERVER: "",
  TURNWISE_MODEL: "",
  OPENAI_API_KEY: "",
  TURNWISE_SECRET_KEY: "",
  HOST: "",
  PORT: "0",
  TURNWISE_DATA_DIR: folder,
  TURNWISE_WEBHOOK_HOSTS: "127.0.0.1",
  ...env,
});

export const command = (folder, ...args) => commandWith({}, folder, ...args);

export async function commandWith(env, folder, ...args) {
  const { stdout } = await promisify(execFile)("node", [BIN, ...args], { env: environment(folder, env) });
  return stdout.trim();
}

/** Starts the built product in a process group of its own, and resolves once it prints its address. */
export async function serve(folder, env = {}, ...flags) {
  const child = spawn("node", [BIN, "serve", ...flags], { env: environment(folder, env), detached: true });
  const closed = once(child, "close");
  let output = "";
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        if (output.includes("Ctrl-C")) resolve(undefined);
      });
    }
    closed.then(() => reject(new Error(output)));
  });
  return {
    folder,
    url: output.match(/http:\S+/)[0],
    output: () => output,
    pidOf: (name) => Number(execFileSync("pgrep", ["-g", String(child.pid), "-f", `${name}.js`])),
    /** Kills one child, which the parent then restarts. */
    killChild: (name) => execFileSync("pkill", ["-9", "-P", String(child.pid), "-f", `${name}.js`]),
    /** Resolves when every process has let go of the output, so also when the last child has ended. */
    async stop(signal = "SIGINT", { wholeGroup = true } = {}) {
      if (child.exitCode === null && child.signalCode === null)
        process.kill(wholeGroup ? -child.pid : child.pid, signal);
      return (await closed)[0];
    },
  };
}

export function client(url, token) {
  const send = (method, path, body) =>
    fetch(`${url}${path}`, {
      method,
      redirect: "manual",
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
  const json = async (method, path, body) => {
    const response = await send(method, path, body);
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  };
  const waitFor = async (id, test = (dataset) => !dataset.busy) => {
    for (let tries = 0; tries < 1000; tries++) {
      const dataset = await json("GET", `/api/v1/datasets/${id}`);
      if (test(dataset)) return dataset;
      await sleep(100);
    }
    throw new Error("The dataset never reached the state awaited.");
  };
  const upload = async (text, name = "Logs") => {
    const { id } = await json("POST", "/api/v1/datasets", { name });
    await json("POST", `/api/v1/datasets/${id}/imports?filename=logs.jsonl`, text);
    return id;
  };
  return { send, json, waitFor, upload };
}

/** A command in a process group of its own, and the function that kills all of it. */
export function launch(env, folder, ...args) {
  const child = spawn("node", [BIN, ...args], { env: environment(folder, env), detached: true });
  const closed = once(child, "close");
  return {
    stderr: child.stderr,
    kill: async () =>
      child.exitCode === null && child.signalCode === null && process.kill(-child.pid, "SIGKILL") && closed,
  };
}
