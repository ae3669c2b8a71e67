import { plural } from "@/lib/display";
import { OpeningTurns, speakersText } from "./opening";
import { memberPrefix, Remarks } from "./remarks";
import type { FilePreview } from "./send-file";
import { describeSkipped } from "./skipped";

export function PreviewPanel({ preview, filename }: { preview: FilePreview; filename: string }) {
  const { format, conversations, turns, speakers, firstTurns, remarks, skipped, problems, error, partial } = preview;
  const [problem] = problems;
  if (conversations === 0)
    return (
      <p>
        {partial && "Only the start of the file was read. "}
        {error}
      </p>
    );
  return (
    <>
      <p className="font-medium">
        {format} · {plural(conversations, "conversation")} and {plural(turns, "turn")}
        {partial && " in the start of the file"}
      </p>
      <Remarks remarks={remarks} filename={filename} />
      <p>
        <span className="text-muted">Speakers:</span> {speakersText(speakers)}
      </p>
      <OpeningTurns turns={firstTurns} />
      {problem && (
        <p className="text-danger">
          {describeSkipped([{ filename, skipped }])} skipped. {memberPrefix(problem.path, filename)}
          {problem.line > 0 && `Line ${problem.line}: `}
          {problem.message}
        </p>
      )}
    </>
  );
}
