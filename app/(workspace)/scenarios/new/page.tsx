import { page } from "@/app/_http/page";
import { DRAFT_NAMES } from "@/components/scenarios/draft-names";
import { ScenarioEditor } from "@/components/scenarios/scenario-editor";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { writeYaml } from "@/lib/experiment/scenario-yaml";
import { conversationPath } from "@/lib/paths";
import { requireRole } from "@/lib/server/access/actor";
import { draftCopy, draftFromConversation } from "@/lib/server/scenarios/drafts";
import { formProps, SCENARIOS } from "../form-props";

export const metadata = { title: "New scenario" };

const AGENT = { name: "", role: "", goal: "" };
const BLANK = writeYaml({ name: "", task: "", turnLimit: 10, agents: [AGENT, AGENT], completion: { kind: "none" } });

export default page(async ({ actor, query: { copy, dataset, conversation } }) => {
  requireRole(actor, "editor");
  const form = await formProps(actor);
  if (!dataset || !conversation) {
    const opened = copy ? await draftCopy(actor, copy) : { yaml: BLANK };
    const draftName = copy ? DRAFT_NAMES.copy(copy) : DRAFT_NAMES.blank;
    return (
      <>
        <PageHeader title="New scenario" parent={SCENARIOS} />
        <ScenarioEditor key={draftName} draftName={draftName} opened={opened} isBlank={!copy} {...form} />
      </>
    );
  }

  const { yaml, missingPrompts, promptsHidden, cannotReplay } = await draftFromConversation(
    actor,
    dataset,
    conversation,
  );
  const draftName = DRAFT_NAMES.conversation(conversation, promptsHidden);
  return (
    <>
      <PageHeader
        title="New scenario"
        parent={{ name: "The conversation", href: conversationPath(dataset, conversation) }}
      >
        The agents, their order of speaking and the length come from the conversation. Its messages do not.
      </PageHeader>
      <div className="mb-6 grid gap-2 empty:hidden">
        {missingPrompts.length > 0 && (
          <Notice>
            {promptsHidden
              ? "An open audit hides this conversation's prompts and task, and every member can read a scenario, so they are left out. Come back once it has been read, or write your own."
              : `The log has no prompt for ${missingPrompts.join(", ")}. Paste in what was used, or untick “Write its whole prompt” and give a goal.`}
          </Notice>
        )}
        {cannotReplay.map((note) => (
          <Notice key={note}>{note}</Notice>
        ))}
      </div>
      <ScenarioEditor key={draftName} draftName={draftName} opened={{ yaml }} {...form} />
    </>
  );
});
