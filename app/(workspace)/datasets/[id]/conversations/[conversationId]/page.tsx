import { page } from "@/app/_http/page";
import { BeganSentence } from "@/components/conversations/began";
import { ConversationView } from "@/components/conversations/conversation-view";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { NewerDefinitionNotice } from "@/components/labels/newer-definition-notice";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { RefreshWhile } from "@/components/ui/refresh-while";
import { zoneSchema } from "@/lib/api/routes/period";
import { SCORER_NAMES } from "@/lib/classify/scored-by";
import { datasetPath, withQuery } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import { getConversation } from "@/lib/server/conversations/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { getPulse } from "@/lib/server/live/pulse";
import { findScope } from "@/lib/server/query/dataset";

export const metadata = { title: "Conversation" };

export default page<{ id: string; conversationId: string }>(async ({ actor, params, query }) => {
  const watched = { conversation: params.conversationId, run: query.run };
  const { pulse } = await getPulse(actor, params.id, watched);
  const detail = await getConversation(actor, params.id, params.conversationId, query.run);
  const { runId } = await findScope(actor, params.id, query.run);
  const table = Object.fromEntries(new URLSearchParams(query.table));
  const zone = zoneSchema.safeParse(table.zone).data;
  return (
    <LabelsProvider labels={await definitionsOfRun(actor, runId)}>
      <RefreshWhile active={detail.state === "pending"} watch={{ ...watched, datasetId: params.id, pulse }} />
      <PageHeader
        parent={{ name: detail.datasetName, href: datasetPath(params.id, { ...table, run: query.run }) }}
        title={detail.conversation.id}
        actions={
          hasRole(actor, "editor") && (
            <ButtonLink href={withQuery("/scenarios/new", { dataset: params.id, conversation: detail.id })}>
              Make a scenario from this
            </ButtonLink>
          )
        }
      >
        <BeganSentence startedAt={detail.startedAt} startedFrom={detail.startedFrom} zone={zone} />
        {detail.scoredBy && ` Scored by: ${SCORER_NAMES[detail.scoredBy]}`}
      </PageHeader>
      <NewerDefinitionNotice />
      <ConversationView
        key={detail.id}
        detail={detail}
        sought={table.q}
        zone={zone}
        reviewer={hasRole(actor, "reviewer") ? actor.email : undefined}
        fixIn={hasRole(actor, "editor") ? params.id : undefined}
      />
    </LabelsProvider>
  );
});
