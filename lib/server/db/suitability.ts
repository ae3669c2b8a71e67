import { errorMessage } from "@/lib/error-message";
import { urlParameter } from "./address";
import type { Connection } from "./connection";
import { Prisma } from "./generated/client";

const INSUFFICIENT_PRIVILEGE = "42501";
const TABLES = ["_prisma_migrations", ...Object.values(Prisma.ModelName)];

interface Standing {
  user: string;
  schema: string | null;
  /** Null if there is no schema named public. */
  mayCreate: boolean | null;
  hasData: boolean;
  closedTable: string | null;
}

const READ_STANDING = `
  WITH tables AS (SELECT oid, relname FROM pg_class WHERE relnamespace = to_regnamespace('public') AND relkind = 'r')
  SELECT quote_ident(current_user) AS user, current_schema() AS schema,
    (SELECT has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE')
      FROM pg_namespace WHERE nspname = 'public') AS "mayCreate",
    EXISTS (SELECT FROM tables WHERE relname = 'Workspace') AS "hasData",
    (SELECT min(relname::text) FROM tables, unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) AS privilege
      WHERE relname = ANY ($1) AND NOT has_table_privilege(oid, privilege)) AS "closedTable"`;

const ownershipAdvice = (user: string) =>
  `The user must own Turnwise's tables. Connect as their owner, or have an administrator run in this database: REASSIGN OWNED BY their_owner TO ${user};`;

/** Refuses, before anything is written, a database that Turnwise could not work in. */
export async function checkSuitable(client: Connection, url: string): Promise<void> {
  const standing: Standing = (await client.query(READ_STANDING, [TABLES])).rows[0];
  const { user, schema, mayCreate, hasData, closedTable } = standing;
  const otherSchema = otherSchemaAsked(url);
  // Earlier versions ignored the parameter, so their data is in public whatever it says.
  if (otherSchema && !hasData) {
    throw new Error(
      `DATABASE_URL asks for the schema "${otherSchema}", but Turnwise keeps its tables only in public. Take schema= out of the address, and give Turnwise a database of its own. Nothing was changed.`,
    );
  }
  if (mayCreate === null) {
    throw new Error(
      `This database has no schema named public. Have its owner run: CREATE SCHEMA public AUTHORIZATION ${user};`,
    );
  }
  if (!mayCreate) {
    throw new Error(
      `The database user ${user} may not create tables. Have the database's owner run in it: GRANT USAGE, CREATE ON SCHEMA public TO ${user};`,
    );
  }
  if (schema !== "public") {
    throw new Error(
      `Turnwise keeps its tables in the schema public, but this user's search_path does not start there. Take any search_path out of DATABASE_URL, and run: ALTER ROLE ${user} SET search_path = public;`,
    );
  }
  if (closedTable) {
    throw new Error(
      `The database user ${user} may not read and write the table ${closedTable}. ${ownershipAdvice(user)}`,
    );
  }
}

export function otherSchemaAsked(url: string): string | undefined {
  const schema = urlParameter(url, "schema");
  return schema === "public" ? undefined : schema;
}

/** A user who may only read and write the tables gets by until a migration has to alter one. */
export function explainRefusedMigration(client: Connection, name: string, error: unknown): unknown {
  if (Object(error).code !== INSUFFICIENT_PRIVILEGE) return error;
  const advice = ownershipAdvice(client.escapeIdentifier(client.user ?? ""));
  return new Error(`The migration ${name} was refused: ${errorMessage(error)}. ${advice}`);
}
