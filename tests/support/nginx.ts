import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { newDataFolder } from "./turnwise";

export const NGINX = "/usr/sbin/nginx";
export const PUBLIC_HOST = "turnwise.test:8443";
export const DOCUMENTED_BLOCK = readFileSync(new URL("../../docs/deploy.md", import.meta.url), "utf8").match(
  /```nginx\n([^`]+)```/,
)[1];

/** A real nginx with TLS in front of `upstream`, for one test. Returns the function that opens a request through it. */
export async function startNginx(upstream, block = DOCUMENTED_BLOCK) {
  const folder = newDataFolder();
  const socketPath = join(folder, "socket");
  const certificate = "req -x509 -newkey ed25519 -nodes -subj /CN=turnwise.test -keyout key.pem -out cert.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "pipe" });
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {}
    http {
      access_log off;
      ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      server {
        listen unix:${socketPath} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        ${block.replace("http://127.0.0.1:3000", upstream)}
      }
    }`,
  );
  const nginx = spawn(NGINX, ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "inherit" });
  const closed = once(nginx, "close");
  onTestFinished(async () => {
    nginx.kill();
    await closed;
    rmSync(folder, { recursive: true });
  });
  await expect.poll(() => existsSync(join(folder, "pid")), { timeout: 30_000 }).toBe(true);
  const ca = readFileSync(join(folder, "cert.pem"));
  return (method, path, headers) =>
    request({ socketPath, ca, method, path, agent: false, headers: { host: PUBLIC_HOST, ...headers } });
}

/** An address that passes requests on to `url`, and hangs up partway through each answer, as a killed server does. */
export async function cutOffAfter(bytes, url) {
  const { hostname, port } = new URL(url);
  const relay = createServer((near) => {
    const far = connect(Number(port), hostname);
    let left = bytes;
    near.on("error", () => far.destroy()).pipe(far);
    far.on("data", (chunk) => {
      near.write(chunk.subarray(0, left));
      left -= chunk.length;
      if (left > 0) return;
      near.end();
      far.destroy();
    });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return `http://127.0.0.1:${relay.address().port}`;
}
