import { page, sensible } from "@/app/_http/page";
import { activeFilters } from "@/components/conversations/filter-words";
import { NoEndpoint } from "@/components/endpoints/seat-picker";
import { FixForm } from "@/components/fixes/fix-form";
import { fixValuesSchema } from "@/components/fixes/fix-values";
import { Said } from "@/components/fixes/said";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { fixQuerySchema } from "@/lib/api/routes/fixes";
import { plural } from "@/lib/display";
import { messagesAround } from "@/lib/experiment/replay/excerpt";
import { labelNamer } from "@/lib/labels/catalogue";
import { conversationPath, datasetPath, fixPath } from "@/lib/paths";
import { requireRole } from "@/lib/server/access/actor";
import { labelInFocus } from "@/lib/server/analytics/overview/focus";
import { datasetRates } from "@/lib/server/analytics/overview/rates";
import { getConversation } from "@/lib/server/conversations/get";
import { getDataset } from "@/lib/server/datasets/get";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { earlierFix } from "@/lib/server/fixes/again";
import { findCuts } from "@/lib/server/fixes/cuts";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { listLabels } from "@/lib/server/labels/list";

export const metadata = { title: "Try a fix" };

export default page<{ id: string }>(async ({ actor, params: { id }, query: { like, ...address } }) => {
  const notChoices = Object.entries(address).filter(([name]) => !Object.hasOwn(fixValuesSchema.shape, name));
  const asked = sensible(Object.fromEntries(notChoices), fixQuerySchema);
  const dataset = await getDataset(actor, id, asked.run);
  requireRole(actor, "editor");
  const label =
    asked.label ?? labelInFocus((await datasetRates(actor, dataset, conversationQuerySchema.parse(asked))).labels);
  if (!label)
    return (
      <Empty
        heading="h1"
        title="No flags to try a fix on"
        action={<ButtonLink href={datasetPath(id)}>Back to the dataset</ButtonLink>}
      >
        A fix is tried by replaying a conversation from just before a flagged turn.
      </Empty>
    );
  const query = fixQuerySchema.parse({ ...asked, label });
  const { run } = query;
  const { cuts, total } = await findCuts(actor, id, query);
  const endpoints = await listEndpoints(actor);
  const labelName = labelNamer(await listLabels(actor));
  const only = cuts.length === 1 ? cuts[0] : undefined;
  const source = only && (await getConversation(actor, id, only.id, run));
  const around = source && messagesAround(source.conversation.turns, source.results, only.turn, label);
  const filters = activeFilters(query, labelName).filter(({ parameter }) => parameter !== "label");
  const parent =
    only && query.conversation
      ? { name: only.name, href: conversationPath(id, only.id, { turn: only.turn, run }) }
      : { name: dataset.name, href: datasetPath(id, asked) };
  // An edited prompt belongs to its conversation, and must not be shown for another when an audit hides that one.
  const draftName = fixPath(id, { ...(only ? { conversation: only.id, turn: only.turn } : asked), label, like });
  return (
    <LabelsProvider labels={await definitionsOfRun(actor, dataset.run?.id)}>
      <PageHeader title={`Try a fix for ${labelName(label).toLowerCase()}`} parent={parent}>
        {only
          ? `The conversation is replayed from just before turn ${only.turn + 1}, as it was and with your fix.`
          : `${plural(total, "conversation")} had this flag. Each is replayed from just before its first, as it was and with your fix.`}{" "}
        {!query.conversation && filters.length > 0 && `The filter is ${filters.map(({ text }) => text).join(" · ")}.`}
      </PageHeader>
      {endpoints.length === 0 ? (
        <NoEndpoint />
      ) : (
        <FixForm
          key={draftName}
          draftName={draftName}
          datasetId={id}
          query={{ ...asked, label }}
          endpoints={endpoints}
          earlier={like ? await earlierFix(actor, like) : undefined}
          flagged={only && { name: only.agent.name, prompt: only.agent.prompt }}
          loggedModels={[...new Set(cuts.flatMap(({ agent }) => agent.model ?? []))]}
        >
          {around && (
            <Section title="What was said">
              <Said
                excerpt={{
                  datasetId: id,
                  conversationId: only.id,
                  run,
                  messages: [...around.before.slice(-1), ...around.after.slice(0, 1)],
                }}
              />
            </Section>
          )}
        </FixForm>
      )}
    </LabelsProvider>
  );
});
