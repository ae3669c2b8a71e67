import { db } from "../db/client";

export const SESSION_SECRET_SETTING = "session-secret";

/** The stored value, which is `candidate` if this process is the first to ask. */
export async function rememberSetting(key: string, candidate: string): Promise<string> {
  await db().setting.createMany({ data: { key, value: candidate }, skipDuplicates: true });
  return (await db().setting.findUniqueOrThrow({ where: { key } })).value;
}
