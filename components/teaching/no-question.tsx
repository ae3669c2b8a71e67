import type { Coverage } from "@/components/coverage/coverage";
import { NoResults } from "@/components/coverage/no-results";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Progress } from "@/components/ui/progress";
import { count, plural } from "@/lib/display";
import type { Teaching } from "./use-teaching";

interface Props {
  teaching: Teaching;
  datasetId: string;
  coverage: Coverage;
}

/** Why there is no turn to show, and what to do next. */
export function NoQuestion({ teaching: { standing, error, isStale, skipped, retry }, datasetId, coverage }: Props) {
  if (error && !isStale) {
    return (
      <div role="alert">
        <Empty title="The questions could not be loaded" action={<Button onClick={retry}>Try again</Button>}>
          {error}
        </Empty>
      </div>
    );
  }
  if (!standing || isStale)
    return <Empty title="Choosing questions…">It is looking for the turns that it would learn most from.</Empty>;
  const { conversations, unread } = standing;
  if (unread > 0) {
    return (
      <div className="mx-auto w-full max-w-md *:first:pb-4">
        <Empty title="Reading the conversations…">
          It has read {count(conversations)} of {count(conversations + unread)}. This is needed only once.
        </Empty>
        <Progress label="Reading" share={conversations / (conversations + unread)} />
      </div>
    );
  }
  if (conversations === 0) {
    return (
      <NoResults datasetId={datasetId} coverage={coverage} title="Nothing to ask about">
        The classifier can read none of the conversations here. Add files, or finish reading for any open audit.
      </NoResults>
    );
  }
  const again = skipped > 0 && <Button onClick={() => location.reload()}>Ask the skipped ones again</Button>;
  return (
    <Empty title="No questions are left" action={again}>
      {skipped > 0 ? `You skipped ${plural(skipped, "turn")}, and every other` : "Every"} turn that it can ask about has
      a verdict on this label. Apply what it has learned, or choose another label.
    </Empty>
  );
}
