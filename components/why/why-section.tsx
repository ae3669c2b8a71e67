import { LabelName } from "@/components/labels/labels-provider";
import { Section } from "@/components/ui/section";
import type { Why } from "@/lib/server/analytics/why/get";
import { TURNS_FOLLOWED } from "@/lib/why/trace";
import { Course } from "./course";
import { Cures } from "./cures";
import { Patterns } from "./patterns";

const TITLE = "Why it happens";

interface Props {
  datasetId: string;
  run?: string;
  label: string;
  /** Null while conversations are chosen by their result. */
  why: Why | null;
  canEdit: boolean;
}

export function WhySection({ why, canEdit, ...place }: Props) {
  const name = <LabelName label={place.label} />;
  if (!why || why.flags === 0) {
    return (
      <Section id="why" title={TITLE}>
        <p className="text-muted">
          {why ? (
            <>{name} has no flags here to explain. Rejected flags are left out.</>
          ) : (
            "This compares flagged conversations with the rest, so it needs both. Clear the filter on results to see it."
          )}
        </p>
      </Section>
    );
  }
  return (
    <Section
      id="why"
      title={TITLE}
      note={<>{name}, leaving out rejected flags. These are associations, and only an experiment can show a cause.</>}
    >
      <div className="grid grid-cols-1 gap-x-12 gap-y-4 lg:grid-cols-2">
        <Patterns why={why} {...place} />
        {why.course ? (
          <div className="min-w-0">
            <Course course={why.course} />
            <p className="text-muted text-xs">
              Similar turns have the same role, come about as late and follow no flag. Intervals are 95%. Conversations
              are followed for up to {TURNS_FOLLOWED} turns.
            </p>
          </div>
        ) : (
          <p className="text-muted">
            Clear the filters on turn and review to see what came before the first flag and what followed, which needs
            all of an agent's flags.
          </p>
        )}
      </div>
      <Cures label={place.label} canEdit={canEdit} />
    </Section>
  );
}
