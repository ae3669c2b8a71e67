import { page, sensible } from "@/app/_http/page";
import { ActivityLog } from "@/components/team/activity-log";
import { PageHeader } from "@/components/ui/page-header";
import { activityQuerySchema } from "@/lib/api/routes/team";
import { listActivePeople, listActivity } from "@/lib/server/activity/list";

export const metadata = { title: "Activity log" };

export default page(async ({ actor, query }) => {
  const filter = activityQuerySchema.parse(sensible(query, activityQuerySchema));
  const log = await listActivity(actor, filter);
  return (
    <>
      <PageHeader title="Activity log" parent={{ name: "Settings", href: "/settings" }}>
        Who shared, exported or deleted something, or changed who belongs here. Only owners see this.
      </PageHeader>
      <ActivityLog log={log} people={await listActivePeople(actor)} kind={filter.kind} person={filter.person} />
    </>
  );
});
