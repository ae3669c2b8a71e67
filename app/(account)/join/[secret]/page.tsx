import { AccountForm, NewAccountFields } from "@/components/account/account-form";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { waysIn } from "@/lib/server/accounts/sign-in-settings";
import { findInvite } from "@/lib/server/invites/accept";
import { refusalSentence } from "@/lib/sso-refusals";

export const metadata = { title: "Join" };

export default async function JoinPage({
  params,
  searchParams,
}: {
  params: Promise<{ secret: string }>;
  searchParams: Promise<{ error?: unknown }>;
}) {
  const { secret } = await params;
  const invite = await findInvite(secret);
  if (!invite) {
    return (
      <Empty
        title="This invitation no longer works"
        heading="h1"
        action={<ButtonLink href="/sign-in">Sign in</ButtonLink>}
      >
        It has been used, has expired or was revoked. Ask for a new one.
      </Empty>
    );
  }
  return (
    <AccountForm
      title="Join the workspace"
      intro={`You are invited with the role of ${invite.role}.`}
      purpose={{ invitation: secret }}
      submit="Join"
      ways={waysIn()}
      refusal={refusalSentence((await searchParams).error)}
    >
      <NewAccountFields />
    </AccountForm>
  );
}
