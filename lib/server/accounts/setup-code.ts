import { randomBytes } from "node:crypto";
import { connect } from "../db/connection";

export const SETUP_CODE_SETTING = "setup-code";

export function newSetupCode(): string {
  const digits = randomBytes(6).toString("hex").toUpperCase();
  return digits.replace(/(.{4})(?=.)/g, "$1-");
}

/** The code to print at the start, if `isSetupOpen`. Without Prisma, whose 100 MB the supervisor would hold for good. */
export async function awaitedSetupCode(url: string): Promise<string | undefined> {
  const client = await connect(url);
  try {
    const owners = await client.query(`SELECT FROM "Member" JOIN "Account" USING ("userId") WHERE role = 'owner'`);
    if (owners.rowCount) return undefined;
    const key = SETUP_CODE_SETTING;
    await client.query(`INSERT INTO "Setting" (key, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, [
      key,
      newSetupCode(),
    ]);
    return (await client.query(`SELECT value FROM "Setting" WHERE key = $1`, [key])).rows[0].value;
  } finally {
    await client.end();
  }
}
