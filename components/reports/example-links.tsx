import { StatusTag } from "@/components/review/status-tag";
import { conversationPath } from "@/lib/paths";
import type { Example } from "@/lib/report/example";
import type { Source } from "@/lib/server/analytics/reports/summaries";
import { PinButton, RemoveExampleButton } from "./report-buttons";

interface Props {
  reportId: string;
  version: number;
  example: Example;
  /** Missing once the conversation's dataset has been deleted. */
  source?: Source;
  canEdit: boolean;
  /** Whether it stands among the report's examples, and not in a list of the turns behind a number. */
  inReport?: boolean;
  rejected?: boolean;
}

export function ExampleLinks({ source, canEdit, inReport, rejected, ...pin }: Props) {
  const { conversationId, turn } = pin.example;
  return (
    <div className="flex items-center gap-2 text-xs leading-6 print:hidden">
      {source && (
        <a href={conversationPath(source.datasetId, conversationId, { turn, run: source.runId })}>
          Open the transcript
        </a>
      )}
      {rejected && <StatusTag status="rejected" />}
      {canEdit && !rejected && <PinButton {...pin} />}
      {canEdit && inReport && <RemoveExampleButton {...pin} />}
    </div>
  );
}
