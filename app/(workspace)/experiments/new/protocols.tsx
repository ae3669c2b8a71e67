import { readChoices } from "@/components/experiments/choices";
import { ProtocolsForm } from "@/components/experiments/protocols-form";
import { offerScenario } from "@/lib/experiment/offer";
import type { Person } from "@/lib/server/access/actor";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { findScenario, listScenarios } from "@/lib/server/scenarios/find";

export async function NewComparison({ actor, query }: { actor: Person; query: Record<string, string | undefined> }) {
  const { scenario, version } = readChoices(query);
  const earlier = version ? await findScenario(actor, scenario, version) : undefined;
  const scenarios = (await listScenarios(actor)).map((each) => offerScenario(each.id === earlier?.id ? earlier : each));
  return <ProtocolsForm key={JSON.stringify(query)} scenarios={scenarios} endpoints={await listEndpoints(actor)} />;
}
