import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { freePort } from "@/cli/server/address";
import { runSql } from "../support/sql";

/** The folder of PostgreSQL's programs, which .ci/postgres names. Without it these tests are skipped. */
export const POSTGRES_BIN = process.env.TEST_POSTGRES_BIN;
export const PASSWORD = "s3cret-words";

// Neither server will run as root.
const idOf = (flag) => Number(execFileSync("id", [flag, "postgres"]));
const account = POSTGRES_BIN && process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : {};

/** PostgreSQL on loopback as a host would set it up: passwords, a private CA, and a time zone that is not UTC. */
export async function startHost() {
  const folder = mkdtempSync(join(tmpdir(), "turnwise-host-"));
  const disk = join(folder, "disk");
  mkdirSync(disk);
  const hasSmallDisk = spawnSync("mount", ["-t", "tmpfs", "-o", "size=24m", "tmpfs", disk]).status === 0;
  if (account.uid) execFileSync("chown", ["-R", "postgres", folder]);
  const options = { ...account, cwd: folder };
  const run = (program, words) => execFileSync(program, words.split(" "), { ...options, stdio: "pipe" });

  const certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
  for (const name of ["ca", "other-ca"])
    run("openssl", `${certify} -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`);
  run("openssl", `${certify} -subj /CN=localhost -CA ca.pem -CAkey ca.key -keyout server.key -out server.pem`);

  const port = await freePort("127.0.0.1", 0);
  run(`${POSTGRES_BIN}/initdb`, "-D data -U postgres -E UTF8 --no-sync");
  appendFileSync(
    join(folder, "data/postgresql.conf"),
    `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = '${folder}'\nfsync = off
    timezone = 'Asia/Tokyo'\nssl = on\nssl_cert_file = '../server.pem'\nssl_key_file = '../server.key'\n`,
  );
  writeFileSync(
    join(folder, "data/pg_hba.conf"),
    "local all postgres trust\nhostnossl tls_only all all reject\nhost all all all scram-sha-256\n",
  );
  run(`${POSTGRES_BIN}/pg_ctl`, "-D data -l log -w start");
  const admin = (database, script) =>
    runSql(`postgresql://postgres@localhost:${port}/${database}?host=${folder}`, script);
  await admin("postgres", `CREATE ROLE app LOGIN PASSWORD '${PASSWORD}'`);
  const address = (database, at = port) => `postgresql://app:${PASSWORD}@localhost:${at}/${database}`;
  const poolers = [];

  return {
    folder,
    smallDisk: hasSmallDisk ? disk : undefined,
    admin,
    address,
    /** The user gets the rights that docs/deploy.md lists, and no other. */
    async newDatabase(name, settings = "") {
      await admin("postgres", `CREATE DATABASE ${name} ${settings}`);
      await admin(
        name,
        `REVOKE ALL ON DATABASE ${name} FROM PUBLIC; REVOKE ALL ON SCHEMA public FROM PUBLIC;
        GRANT CONNECT ON DATABASE ${name} TO app; GRANT USAGE, CREATE ON SCHEMA public TO app`,
      );
      return address(name);
    },
    /** Returns the function that gives a database's address through it. */
    async startPooler(mode) {
      const at = await freePort("127.0.0.1", 0);
      writeFileSync(join(folder, "users"), `"app" "${PASSWORD}"\n`);
      // Round robin, so that one client's transactions do land on different connections.
      writeFileSync(
        join(folder, `${at}.ini`),
        `[databases]\n* = host=127.0.0.1 port=${port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${at}
unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\npool_mode = ${mode}\nserver_round_robin = 1\n`,
      );
      poolers.push(spawn("/usr/sbin/pgbouncer", [`${at}.ini`], { ...options, stdio: "ignore" }));
      await vi.waitFor(() => runSql(address("postgres", at), "SELECT 1"), { timeout: 30_000 });
      return (database) => address(database, at);
    },
    async stop() {
      await Promise.all(poolers.map((pooler) => pooler.kill() && once(pooler, "exit")));
      run(`${POSTGRES_BIN}/pg_ctl`, "-D data -m immediate stop");
      if (hasSmallDisk) execFileSync("umount", ["--lazy", disk]);
      rmSync(folder, { recursive: true });
    },
  };
}
