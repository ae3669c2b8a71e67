import { Command, Option } from "commander";
import { ROLES, type Role } from "@/lib/roles";

export const tokenCommand = new Command("token")
  .description("print a new API token, first making the user if need be")
  .requiredOption("--email <address>", "whose token it is")
  .addOption(new Option("--role <role>", "for a new user (default: editor; the first user is owner)").choices(ROLES))
  .option("--ingest <dataset id>", "make an ingest token, which can only write to that dataset")
  .action(async (options: { email: string; role?: Role; ingest?: string }) => {
    const { parseEmail, withDatabase } = await import("../server/operator");
    const { issueOperatorToken } = await import("@/lib/server/tokens/issue");
    const { issueOperatorIngestToken } = await import("@/lib/server/ingest-tokens/manage");
    const email = parseEmail(options.email);
    const { ingest } = options;
    if (ingest !== undefined) {
      if (options.role) throw new Error("An ingest token has no role, so leave out --role.");
      console.log(await withDatabase(() => issueOperatorIngestToken(email, ingest), { create: false }));
      return;
    }
    const { token, role } = await withDatabase(() => issueOperatorToken(email, options.role ?? "editor"));
    if (options.role && options.role !== role) console.error(`${email} has the role ${role}, and so has this token.`);
    console.log(token);
  });
