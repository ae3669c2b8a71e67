import { headers } from "next/headers";
import { page } from "@/app/_http/page";
import { publicOrigin } from "@/app/_http/request";
import { Password, Tokens } from "@/components/account/account-settings";
import { EndpointList } from "@/components/endpoints/endpoint-list";
import { Invites } from "@/components/team/invites";
import { Members } from "@/components/team/members";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { RememberedMappings } from "@/components/uploads/remembered-mappings";
import { hasRole } from "@/lib/roles";
import { usesPassword } from "@/lib/server/accounts/password";
import { isFirstOwner } from "@/lib/server/endpoints/first-owner";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { listMappings } from "@/lib/server/imports/remembered";
import { listInvites } from "@/lib/server/invites/manage";
import { listMembers } from "@/lib/server/members/list";
import { listTokens } from "@/lib/server/tokens/list";

export const metadata = { title: "Settings" };

export default page(async ({ actor }) => {
  const isEditor = hasRole(actor, "editor");
  const isOwner = hasRole(actor, "owner");
  return (
    <>
      <PageHeader
        title="Settings"
        actions={isOwner && <ButtonLink href="/settings/activity">Activity log</ButtonLink>}
      />
      <div className="grid grid-cols-1 gap-x-16 gap-y-10 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="space-y-10">
          <Members members={await listMembers(actor)} canManage={isOwner} />
          {isOwner && <Invites invites={await listInvites(actor)} origin={publicOrigin(await headers())} />}
          {isEditor && <EndpointList endpoints={await listEndpoints(actor)} canChange={await isFirstOwner(actor)} />}
          {isEditor && <RememberedMappings mappings={await listMappings(actor)} />}
        </div>
        <div className="space-y-10">
          <Tokens tokens={await listTokens(actor)} />
          {(await usesPassword(actor)) && <Password />}
        </div>
      </div>
    </>
  );
});
