import { page } from "@/app/_http/page";
import { DRAFT_NAMES } from "@/components/scenarios/draft-names";
import { ScenarioReading } from "@/components/scenarios/prompt-preview";
import { DeleteScenario, RestoreButton } from "@/components/scenarios/scenario-actions";
import { ScenarioEditor } from "@/components/scenarios/scenario-editor";
import { VersionList } from "@/components/scenarios/version-list";
import { ButtonLink, buttonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { apiPath } from "@/lib/api/client";
import { positiveIntSchema } from "@/lib/api/routes/inputs";
import { ago } from "@/lib/display";
import { scenarioPath, withQuery } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import { findScenario, listScenarioVersions } from "@/lib/server/scenarios/find";
import { formProps, SCENARIOS } from "../form-props";

export const metadata = { title: "Scenario" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const found = await findScenario(actor, params.id, positiveIntSchema.safeParse(query.version).data);
  const { id, name, yaml, version, author, savedAt } = found;
  const versions = await listScenarioVersions(actor, id);
  const latest = versions[0]?.version ?? null;
  const isEditor = hasRole(actor, "editor");
  const isOld = version !== null && latest !== null && version < latest;
  const canEdit = isEditor && !found.shipped && !isOld;
  const history = <VersionList id={id} versions={versions} shown={version} />;
  const file = apiPath("GET /api/v1/scenarios/{id}/file", { params: { id }, query: { version: version ?? undefined } });
  const actions = (
    <>
      <a download href={file} className={buttonClass()}>
        Download YAML
      </a>
      {isOld && <ButtonLink href={scenarioPath(id)}>Go to the latest</ButtonLink>}
      {isOld && isEditor && <RestoreButton id={id} version={version} basedOn={latest} />}
      {canEdit && <DeleteScenario id={id} name={name} />}
      {!isOld && isEditor && (
        <>
          <ButtonLink href={withQuery("/scenarios/new", { copy: id })}>Make a copy</ButtonLink>
          <ButtonLink href={withQuery("/experiments/new", { scenario: id })}>Run an experiment</ButtonLink>
        </>
      )}
    </>
  );
  return (
    <>
      <PageHeader title={name} parent={SCENARIOS} actions={actions}>
        {savedAt
          ? `Version ${version}${isOld ? ` of ${latest}` : ""}, saved by ${author} ${ago(savedAt)}.`
          : "It comes with Turnwise and cannot be changed, but a copy can."}
      </PageHeader>
      {canEdit ? (
        <ScenarioEditor
          key={id}
          draftName={DRAFT_NAMES.saved(id)}
          opened={{ id, version, yaml }}
          {...(await formProps(actor))}
        >
          {history}
        </ScenarioEditor>
      ) : (
        <ScenarioReading yaml={yaml}>{history}</ScenarioReading>
      )}
    </>
  );
});
