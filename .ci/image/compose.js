// Starts the services of compose.yaml from the root that build.js made, and uses them. It needs a network and process
// ids of its own, so that the ports are the file's and nothing outlives it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "yaml";
import { output, startInRoot } from "./root.js";

const [folder] = process.argv.slice(2);
const root = join(folder, "image");
const image = JSON.parse(readFileSync(join(folder, "image.json"), "utf8"));
const DOT_ENV = { TURNWISE_URL: "https://turnwise.test", DATABASE_PASSWORD: "letters123" };

function substitute(_, name) {
  assert(name in DOT_ENV, `compose.yaml needs ${name}, which the docs do not ask for.`);
  return DOT_ENV[name];
}
const { services } = parse(readFileSync("compose.yaml", "utf8").replace(/\$\{(\w+)[^}]*\}/g, substitute), {
  merge: true,
});

/** This machine's PostgreSQL, set up as the official image would set it up. */
function startDatabase({ environment: { POSTGRES_USER: user, POSTGRES_PASSWORD: password }, healthcheck }) {
  const bin = output("sh", ["-c", "ls -d /usr/lib/postgresql/*/bin | sort -V | tail -n 1"]);
  const home = join(folder, "database");
  chmodSync(folder, 0o711);
  output("install", ["-d", "-o", "postgres", home]);
  writeFileSync(join(home, "password"), password);
  const script = `
    initdb -D data -U ${user} --pwfile password --auth-local trust --auth-host scram-sha-256 -E UTF8 --no-sync
    pg_ctl -D data -l log -o "-k $PWD" -w start
    createdb -h $PWD -U ${user} ${user}
    ${healthcheck.test}`;
  output("runuser", ["-u", "postgres", "--", "sh", "-ec", `PATH=${bin}:$PATH${script}`], { cwd: home });
}

/** A new volume starts as a copy of the image's folder, with its owner. */
function start(name, command = services[name].command ?? image.command) {
  const { environment, env_file: envFile, volumes = [`${name}:${image.volume}`] } = services[name];
  const mounts = volumes.map((volume) => {
    const [volumeName, path] = volume.split(":");
    const kept = join(folder, `volume-${volumeName}`);
    if (!existsSync(kept)) output("cp", ["-a", join(root, path), kept]);
    return [kept, path];
  });
  const env = { ...image.env, ...(envFile === ".env" && DOT_ENV), ...environment };
  return startInRoot(root, command, { ...image, env, mounts }, ["ignore", "pipe", "inherit"]);
}

async function run(name, ...command) {
  const child = start(name, command);
  const [said, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  assert.equal(code, 0, `${command.join(" ")} failed in ${name}.`);
  return said.trim();
}

async function until(what, test) {
  for (let tries = 0; tries < 600; tries++, await sleep(500)) if (await test()) return;
  assert.fail(`Waited in vain for ${what}.`);
}

output("ip", ["link", "set", "lo", "up"]);
writeFileSync(join(root, "etc/hosts"), `127.0.0.1 localhost ${Object.keys(services).join(" ")}\n`);
startDatabase(services.database);

let log = "";
const running = ["web", "worker"].map((name) => start(name));
running[0].stdout.on("data", (said) => (log += said));
const requireRunning = () =>
  assert(
    running.every(({ exitCode }) => exitCode === null),
    "A service has stopped.",
  );
await until("the web service", () => requireRunning() ?? log.includes("Ctrl-C"));
assert.match(log, /set-up code/);
assert.notEqual(await run("web", "id", "-u"), "0");

// Not 127.0.0.1, which a server that listened only there would answer too.
const site = `http://127.0.0.2:${services.web.ports[0].split(":").at(-1)}`;
const token = await run("web", "turnwise", "token", "--email", "owner@example.com");
async function call(method, path, body) {
  const response = await fetch(`${site}/api${path}`, { method, body, headers: { authorization: `Bearer ${token}` } });
  assert(response.ok, `${method} ${path} answered ${response.status}.`);
  return response.json();
}
await call("GET", "/health");
const { id } = await call("POST", "/v1/datasets", JSON.stringify({ name: "Logs" }));
const sample = readFileSync("samples/conversations.jsonl", "utf8").split("\n").slice(0, 3).join("\n");
await call("POST", `/v1/datasets/${id}/imports?filename=logs.jsonl`, sample);
await until("the scores", async () => (await call("GET", `/v1/datasets/${id}`)).results.classified === 3);

await call("POST", `/v1/datasets/${id}/monitors`, JSON.stringify({ label: "echoing", above: 0.5 }));
const keyOf = (name) => run(name, "sh", "-c", 'sha256sum < "$TURNWISE_DATA_DIR/secret.key"');
assert.equal(await keyOf("worker"), await keyOf("web"));
await run("web", "turnwise", "backup", `${image.volume}/team.turnwise.gz`);
requireRunning();
console.log("The services of compose.yaml started, scored a file, share their key and wrote a backup.");
process.exit(0);
