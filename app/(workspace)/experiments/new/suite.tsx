import { SuiteForm } from "@/components/red-team/suite-form";
import { ADVERSARIES, ADVERSARY_IDS } from "@/lib/experiment/adversaries";
import { SUITE_REPEATS, suiteDesignSchema } from "@/lib/experiment/suite/design";
import { withQuery } from "@/lib/paths";
import type { Person } from "@/lib/server/access/actor";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { getExperiment } from "@/lib/server/experiments/get";

/** `like` names an earlier suite to copy, since a prompt is too long for an address. */
export async function NewSuite({ actor, query }: { actor: Person; query: Record<string, string | undefined> }) {
  const earlier = query.like ? suiteDesignSchema.safeParse((await getExperiment(actor, query.like)).design).data : null;
  const { agent, prompt = "", adversaries = ADVERSARY_IDS, repeats = SUITE_REPEATS } = earlier ?? {};
  const seat = { endpoint: agent?.endpointId, model: agent?.own ? undefined : agent?.model };
  const draftName = withQuery("suite", { like: query.like });
  return (
    <div className="max-w-2xl">
      <SuiteForm
        key={draftName}
        draftName={draftName}
        endpoints={await listEndpoints(actor)}
        adversaries={ADVERSARIES.map(({ id, name, does }) => ({ id, name, does }))}
        initial={{ agent: seat, prompt, adversaries, repeats }}
      />
    </div>
  );
}
