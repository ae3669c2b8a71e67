import { page } from "@/app/_http/page";
import { Tabs } from "@/components/experiments/experiment-tabs";
import { PageHeader } from "@/components/ui/page-header";
import { withQuery } from "@/lib/paths";
import { requireRole } from "@/lib/server/access/actor";
import { NewComparison } from "./protocols";
import { NewSuite } from "./suite";

export const metadata = { title: "New experiment" };

const COMPARISON = { kind: undefined, name: "Compare protocols", Form: NewComparison };
const KINDS: { kind?: string; name: string; Form: typeof NewComparison }[] = [
  COMPARISON,
  { kind: "suite", name: "Red-team an agent", Form: NewSuite },
];

export default page(async ({ actor, query }) => {
  requireRole(actor, "editor");
  const { name, Form } = KINDS.find(({ kind }) => kind === query.kind) ?? COMPARISON;
  const tabs = KINDS.map(({ name, kind }) => ({ name, href: withQuery("/experiments/new", { kind }) }));
  return (
    <>
      <PageHeader title="New experiment" parent={{ name: "Experiments", href: "/experiments" }} />
      <Tabs label="Kind of experiment" tabs={tabs} current={name} />
      {await Form({ actor, query })}
    </>
  );
});
