import { redirect } from "next/navigation";
import { currentActor } from "@/app/_http/page";
import { localPath } from "@/app/_http/request";
import { AccountForm } from "@/components/account/account-form";
import { Field } from "@/components/ui/field";
import { isSetupOpen } from "@/lib/server/accounts/setup";
import { waysIn } from "@/lib/server/accounts/sign-in-settings";
import { refusalSentence } from "@/lib/sso-refusals";

export const metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown; error?: unknown }>;
}) {
  const { next, error } = await searchParams;
  const destination = localPath(next);
  const refusal = refusalSentence(error);
  if (await currentActor()) redirect(destination);
  if (await isSetupOpen()) redirect(refusal ? `/setup?error=${error}` : "/setup");
  return (
    <AccountForm
      title="Sign in"
      purpose="sign-in"
      submit="Sign in"
      destination={destination}
      ways={waysIn()}
      refusal={refusal}
    >
      <Field label="Email" name="email" type="email" autoComplete="username" />
      <Field label="Password" name="password" type="password" autoComplete="current-password" />
    </AccountForm>
  );
}
