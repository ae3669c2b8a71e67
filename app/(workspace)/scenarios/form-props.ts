import type { FormProps } from "@/components/scenarios/scenario-form";
import { SCENARIO_SHAPE } from "@/lib/experiment/scenario";
import type { Actor } from "@/lib/server/access/actor";
import { listLabels } from "@/lib/server/labels/list";

export const SCENARIOS = { name: "Scenarios", href: "/scenarios" };

export async function formProps(actor: Actor): Promise<FormProps> {
  const labels = (await listLabels(actor)).map(({ id, name }) => ({ id, name }));
  // A copy, since zod's has a hidden field that cannot be sent to the browser.
  return { shape: structuredClone(SCENARIO_SHAPE), labels };
}
