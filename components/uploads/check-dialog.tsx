import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FieldPicker } from "./field-picker";
import { type Choice, type FilePreview, previewFile } from "./send-file";

interface Props {
  file: File;
  mask?: boolean;
  detected: FilePreview;
  /** Null leaves the file out. */
  onAnswer: (choice: Choice | null) => void;
}

/** Holds up a file that may be misread, before anything of it is stored. */
export function CheckDialog({ file, mask, detected, onAnswer }: Props) {
  return (
    <Dialog
      wide
      title={`Check ${file.name}`}
      description="This file may be misread, so nothing is stored yet. Change what is wrong, or import it as shown."
      onClose={() => onAnswer(null)}
    >
      <FieldPicker
        filename={file.name}
        initial={detected.remembered ?? {}}
        load={(mapping) => previewFile(file, mapping, mask)}
        submit="Import"
        onSubmit={async (choice) => onAnswer(choice)}
        otherActions={<Button onClick={() => onAnswer(null)}>Leave this file out</Button>}
      />
    </Dialog>
  );
}
