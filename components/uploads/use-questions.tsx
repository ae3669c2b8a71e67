import { useState } from "react";
import { CheckDialog } from "./check-dialog";
import { type Choice, type FilePreview, previewFile } from "./send-file";

interface Question {
  key: number;
  file: File;
  preview: FilePreview;
  answer: (choice: Choice | null) => void;
}

let nextKey = 0;

/** Previews files, and asks about those in doubt, one at a time. */
export function useQuestions() {
  const [questions, setQuestions] = useState<Question[]>([]);

  /** Resolves with what was chosen, which is empty if there was nothing to ask, or with null to leave the file out. */
  const choose = async (file: File, alwaysAsk?: boolean): Promise<Partial<Choice> | null> => {
    const preview = await previewFile(file);
    if (!alwaysAsk && !preview.doubtful) return {};
    return new Promise((answer) => {
      const question = { key: nextKey++, file, preview, answer };
      setQuestions((all) => [...all, question]);
    });
  };

  const settle = (asked: Question, choice: Choice | null) => {
    const { shape } = asked.preview;
    const isAlike = (other: Question) => choice?.remember && shape && other.preview.shape === shape;
    const settled = questions.filter((other) => other === asked || isAlike(other));
    for (const { answer } of settled) answer(choice);
    setQuestions((all) => all.filter((other) => !settled.includes(other)));
  };

  const [first] = questions;
  const dialog = first && (
    <CheckDialog
      key={first.key}
      file={first.file}
      detected={first.preview}
      onAnswer={(choice) => settle(first, choice)}
    />
  );
  return { choose, dialog };
}
