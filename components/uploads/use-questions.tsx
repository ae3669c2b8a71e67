import { useState } from "react";
import { CheckDialog } from "./check-dialog";
import { type Choice, type FilePreview, previewFile } from "./send-file";

interface Question {
  key: number;
  file: File;
  mask?: boolean;
  preview: FilePreview;
  answer: (choice: Choice | null) => void;
}

let nextKey = 0;

/** Whether what was chosen for one file also answers the doubt about another. */
function suits({ mapping }: Choice, chosenFor: FilePreview, other: FilePreview): boolean {
  if (!other.shape || other.shape !== chosenFor.shape) return false;
  // Files with the same fields need not share an encoding.
  return !mapping.encoding || encodingDoubt(other) === encodingDoubt(chosenFor);
}

function encodingDoubt({ remarks }: FilePreview): string | undefined {
  return remarks.find(({ mend }) => mend?.includes("encoding"))?.message;
}

/** Previews files, and asks about those in doubt, one at a time. */
export function useQuestions() {
  const [questions, setQuestions] = useState<Question[]>([]);

  /** Resolves with what was chosen, which is empty if there was nothing to ask, or with null to leave the file out. */
  const choose = async (file: File, alwaysAsk?: boolean, mask?: boolean): Promise<Partial<Choice> | null> => {
    const preview = await previewFile(file, undefined, mask);
    if (!alwaysAsk && !preview.doubtful) return {};
    return new Promise((answer) => {
      const question = { key: nextKey++, file, mask, preview, answer };
      setQuestions((all) => [...all, question]);
    });
  };

  const settle = (asked: Question, choice: Choice | null) => {
    const isAnswered = (other: Question) => choice?.remember && suits(choice, asked.preview, other.preview);
    const settled = questions.filter((other) => other === asked || isAnswered(other));
    for (const { answer } of settled) answer(choice);
    setQuestions((all) => all.filter((other) => !settled.includes(other)));
  };

  const [first] = questions;
  const dialog = first && (
    <CheckDialog
      key={first.key}
      file={first.file}
      mask={first.mask}
      detected={first.preview}
      onAnswer={(choice) => settle(first, choice)}
    />
  );
  return { choose, dialog };
}
