import { Empty } from "@/components/ui/empty";
import { Pager } from "@/components/ui/pager";
import { UrlSelect } from "@/components/ui/url-select";
import { ACTIONS, ACTIVITY_KINDS } from "@/lib/activity";
import { capital, plural } from "@/lib/display";
import type { ActivityPage } from "@/lib/server/activity/list";
import { inWords } from "@/lib/transcript/time-words";

interface Props {
  log: ActivityPage;
  people: { id: string; email: string }[];
  kind?: string;
  person?: string;
}

export function ActivityLog({ log, people, kind, person }: Props) {
  const resets = { page: undefined };
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap gap-2">
        <UrlSelect
          label="Kind"
          parameter="kind"
          value={kind}
          resets={resets}
          options={[["", "All activity"], ...ACTIVITY_KINDS.map((each) => [each, capital(each)])]}
        />
        <UrlSelect
          label="Person"
          parameter="person"
          value={person}
          resets={resets}
          className="max-w-full"
          options={[["", "Everyone"], ...people.map(({ id, email }) => [id, email])]}
        />
      </div>
      {log.total === 0 ? (
        <Empty title={kind || person ? "Nothing matches" : "Nothing has been logged yet"}>
          {kind || person
            ? "Choose another kind or person."
            : "Each share, export, deletion and change of role will be listed here."}
        </Empty>
      ) : (
        <>
          <ol aria-label="Events" className="divide-y border-y">
            {log.entries.map((entry) => (
              <Entry key={entry.id} {...entry} />
            ))}
          </ol>
          <Pager summary={plural(log.total, "event")} page={log.page} pages={log.pages} />
        </>
      )}
    </div>
  );
}

function Entry({ createdAt, actor, action, subject, detail }: ActivityPage["entries"][number]) {
  const time = createdAt.toISOString();
  const { day, second } = inWords(time, "UTC");
  return (
    <li className="grid gap-x-6 gap-y-1 py-2 wrap-anywhere md:grid-cols-[13rem_16rem_minmax(0,1fr)]">
      <time dateTime={time} className="text-muted tabular-nums">
        {day}, {second} UTC
      </time>
      <div>
        <p>{actor.name}</p>
        <p className="text-muted text-xs">{actor.email}</p>
      </div>
      <div>
        <p>
          {ACTIONS[action][1]} <span className="font-medium">{subject.name}</span>
        </p>
        <p className="text-muted text-xs">{detail}</p>
      </div>
    </li>
  );
}
