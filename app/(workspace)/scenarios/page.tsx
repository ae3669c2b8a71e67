import { page } from "@/app/_http/page";
import { ExperimentTabs } from "@/components/experiments/experiment-tabs";
import { ImportScenario } from "@/components/scenarios/import-scenario";
import { ScenarioList } from "@/components/scenarios/scenario-list";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { hasRole } from "@/lib/roles";
import { listScenarios } from "@/lib/server/scenarios/find";

export const metadata = { title: "Scenarios" };

export default page(async ({ actor }) => {
  const scenarios = await listScenarios(actor);
  const own = scenarios.filter(({ shipped }) => !shipped);
  const canEdit = hasRole(actor, "editor");
  const actions = (
    <>
      <ImportScenario />
      <ButtonLink tone="primary" href="/scenarios/new">
        New scenario
      </ButtonLink>
    </>
  );
  return (
    <>
      <PageHeader title="Experiments" actions={canEdit && actions}>
        A scenario says who the agents are, what each wants, and when the task is done.
      </PageHeader>
      <ExperimentTabs tab="Scenarios" />
      <div className="grid gap-8">
        <Section title="Your scenarios">
          {own.length > 0 ? (
            <ScenarioList scenarios={own} canEdit={canEdit} />
          ) : (
            <p className="text-muted">
              None yet. An editor can write one, import a YAML file, copy one from below, or choose “Make a scenario
              from this” on a conversation.
            </p>
          )}
        </Section>
        <Section title="Scenarios that come with Turnwise" note="These cannot be changed, but a copy can.">
          <ScenarioList scenarios={scenarios.filter(({ shipped }) => shipped)} canEdit={canEdit} />
        </Section>
      </div>
    </>
  );
});
