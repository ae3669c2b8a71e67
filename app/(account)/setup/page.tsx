import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { isLocalOnly } from "@/app/_http/request";
import { AccountForm, NewAccountFields } from "@/components/account/account-form";
import { isSetupOpen } from "@/lib/server/accounts/setup";
import { waysIn } from "@/lib/server/accounts/sign-in-settings";
import { refusalSentence } from "@/lib/sso-refusals";

export const metadata = { title: "Set up" };

export default async function SetupPage({ searchParams }: { searchParams: Promise<{ error?: unknown }> }) {
  const ways = waysIn();
  const needsCode = !isLocalOnly(await headers());
  if (!(await isSetupOpen())) redirect("/sign-in");
  return (
    <AccountForm
      title="Make the owner's account"
      intro={
        ways.provider
          ? "Whoever signs in with the set-up code becomes the owner."
          : "It stays on this server. Nobody else can join unless you invite them."
      }
      ways={ways}
      refusal={refusalSentence((await searchParams).error)}
      needsCode={needsCode}
      purpose="setup"
      submit="Create account"
    >
      <NewAccountFields />
    </AccountForm>
  );
}
