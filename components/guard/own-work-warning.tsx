import { OWN_WORK_WARNING_WITHOUT_AUDIT } from "@/lib/report/guarding";
import { AskTheJudge } from "./ask-the-judge";

interface Props {
  datasetId: string;
  /** Those that the rates rest on. */
  labels: string[];
  canAsk: boolean;
}

/** For a page whose rates follow the dataset's main run, and which no audit corrects. */
export function OwnWorkWarning({ datasetId, labels, canAsk }: Props) {
  return (
    <>
      <p>
        <b className="font-semibold">Take care:</b> {OWN_WORK_WARNING_WITHOUT_AUDIT}
      </p>
      {canAsk && (
        <div className="flex flex-wrap items-center gap-2">
          <AskTheJudge datasetId={datasetId} labels={labels} />
          <span className="text-muted text-xs">
            When the judge has finished, make its run the main one, and this page follows it.
          </span>
        </div>
      )}
    </>
  );
}
