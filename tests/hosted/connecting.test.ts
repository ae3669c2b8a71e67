import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { freePort } from "@/cli/server/address";
import { db } from "@/lib/server/db/client";
import { connect } from "@/lib/server/db/connection";
import { closeDatabase, openDatabase } from "@/lib/server/db/lifecycle";
import { applyIfNew, migrationNames } from "@/lib/server/db/migrate";
import { PASSWORD, POSTGRES_BIN, startHost } from "./host";

describe.runIf(POSTGRES_BIN)("opening a hosted database", () => {
  let host: Awaited<ReturnType<typeof startHost>>;
  beforeAll(async () => {
    host = await startHost();
    await host.newDatabase("tls_only");
  });
  afterEach(async () => {
    vi.restoreAllMocks();
    await closeDatabase();
  });
  afterAll(() => host.stop());

  async function refusal(url) {
    const error = await openDatabase(url).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Error);
    expect(error.message).not.toContain("s3cret");
    return error.message;
  }

  /** Opens it, reads from it, and returns what the operator was told. */
  async function warnings(url) {
    const told = vi.spyOn(console, "error").mockImplementation(() => {});
    told.mockClear();
    await openDatabase(url);
    expect(await db().dataset.count()).toBe(0);
    await closeDatabase();
    return told.mock.calls.join("\n");
  }

  test.each(["session", "transaction"])("times stay right through PgBouncer's %s pooling", async (mode) => {
    await host.newDatabase(`times_${mode}`);
    const pooled = (await host.startPooler(mode))(`times_${mode}`);
    await openDatabase(pooled);
    const noon = new Date("2026-01-01T12:00:00Z");
    const read = () => db().$queryRaw`
      SELECT '2026-01-01 12:00Z'::timestamptz AS read, ${noon}::timestamptz = '2026-01-01 12:00Z' AS written
      FROM pg_sleep(0.01)`;
    const answers = await Promise.all(Array.from({ length: 60 }, read));
    expect(answers.flat()).toEqual(Array(60).fill({ read: noon, written: true }));
    expect(await refusal(pooled.replace(PASSWORD, "s3cret-typo"))).toContain("user name and the password");
    expect(await refusal(`${pooled}?options=-cwork_mem%3D8MB`)).toContain("pooler refuses it");
  });

  test.each(["prefer", "require", "verify-ca", "verify-full"])("sslmode=%s checks authority and name", async (mode) => {
    const url = `${host.address("tls_only")}?sslmode=${mode}`;
    const trusting = `${url}&sslrootcert=${host.folder}/ca.pem`;
    expect(await refusal(url)).toMatch(/sslrootcert=.*check both the authority and the host name/);
    expect(await refusal(`${url}&sslrootcert=${host.folder}/other-ca.pem`)).toContain("not signed by an authority");
    expect(await refusal(trusting.replace("localhost", "127.0.0.1"))).toContain("host name that the certificate lists");
    expect(await warnings(trusting)).toBe("");
  });

  test("the cures for TLS work, and one that checks nothing is announced", async () => {
    const url = host.address("tls_only").replace("localhost", "127.0.0.1");
    expect(await refusal(url)).toContain("add sslmode=verify-full");
    expect(await refusal(`${url}?sslrootcert=${host.folder}/missing.pem`)).toMatch(/missing.pem.*readable files/);
    expect(await warnings(`${url}?uselibpqcompat=true&sslmode=verify-ca&sslrootcert=${host.folder}/ca.pem`)).toBe("");
    for (const unchecked of ["sslmode=no-verify", "uselibpqcompat=true&sslmode=require"])
      expect(await warnings(`${url}?${unchecked}`)).toContain("certificate is not checked");
  });

  test("another schema is refused, unless the data is already in public", async () => {
    const url = await host.newDatabase("schemas");
    expect(await refusal(`${url}?schema=drift`)).toMatch(/"drift".*only in public/);
    expect(await warnings(`${url}?schema=public`)).toBe("");
    expect(await warnings(`${url}?schema=drift`)).toContain('in the schema public, not "drift"');
    await host.admin("schemas", "CREATE SCHEMA app AUTHORIZATION app");
    const cure = (await refusal(url)).match(/ALTER ROLE.*/)[0];
    await host.admin("schemas", cure);
    expect(await warnings(url)).toBe("");
  });

  test("each missing right is named, with a cure that works", async () => {
    const url = await host.newDatabase("rights");
    const admin = (script) => host.admin("rights", script);
    for (const right of ["USAGE", "CREATE"]) {
      await admin(`REVOKE ${right} ON SCHEMA public FROM app`);
      await admin((await refusal(url)).match(/GRANT USAGE, CREATE.*/)[0]);
    }
    await admin("DROP SCHEMA public");
    await admin((await refusal(url)).match(/CREATE SCHEMA.*/)[0]);
    expect(await warnings(url)).toBe("");

    await admin("CREATE ROLE former; REASSIGN OWNED BY app TO former; GRANT ALL ON SCHEMA public TO app");
    expect(await refusal(url)).toMatch(/may not read and write the table.*REASSIGN OWNED/);
    await admin("GRANT ALL ON ALL TABLES IN SCHEMA public TO app");
    expect(await warnings(url)).toBe("");
    await admin("REASSIGN OWNED BY former TO app; REVOKE CONNECT ON DATABASE rights FROM app");
    expect(await refusal(url)).toContain("GRANT CONNECT");
  });

  test("a migration that must alter another user's table says who must own it", async () => {
    const url = await host.newDatabase("owners");
    const client = await connect(url);
    const names = await migrationNames();
    await applyIfNew(client, names[0], names).finally(() => client.end());
    await host.admin("owners", `ALTER TABLE "Conversation" OWNER TO postgres; GRANT ALL ON "Conversation" TO app`);
    expect(await refusal(url)).toMatch(/migration 0002.*must be owner.*REASSIGN OWNED/);
  });

  test("a wrong password, an unknown database and an absent server are told apart", async () => {
    const url = host.address("postgres");
    expect(await refusal(url.replace(PASSWORD, "s3cret-typo"))).toContain("user name and the password");
    expect(await refusal(url.replace(`:${PASSWORD}`, ""))).toContain("wants a password");
    expect(await refusal(host.address("absent"))).toMatch(/"absent".*Create that database/);
    expect(await refusal(host.address("postgres", await freePort("127.0.0.1", 0)))).toContain("Nothing answers there");
    for (const malformed of [url.replace("-", "/"), url.replace("-", "#"), `host=localhost password=${PASSWORD}`])
      expect(await refusal(malformed)).toContain("not an address of the form");
  });
});
