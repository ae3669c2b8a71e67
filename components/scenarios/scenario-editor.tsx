"use client";

import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button, buttonClass } from "@/components/ui/button";
import { RestoredNotice } from "@/components/ui/kept-in-tab";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import { MISSING, type Problem, UNKNOWN_FIELD } from "@/lib/experiment/draft";
import { scenarioPath } from "@/lib/paths";
import { DraftContext, focusField } from "./draft-context";
import { ProblemList } from "./problem-list";
import { PromptPreview, TWO_COLUMNS, useCheck } from "./prompt-preview";
import { OpenFileButton } from "./scenario-file";
import { type FormProps, ScenarioForm } from "./scenario-form";
import { type Opened, useDraft } from "./use-draft";
import { useSaving } from "./use-saving";

interface Props extends FormProps {
  /** One of `DRAFT_NAMES`. */
  draftName: string;
  opened: Opened;
  /** Its empty fields are no problem until someone tries to save it. */
  isBlank?: boolean;
  /** Goes under the form. */
  children?: ReactNode;
}

export function ScenarioEditor({ draftName, opened, isBlank = false, children, ...form }: Props) {
  const editing = useDraft(draftName, opened);
  const { yaml, draft, saved, isChanged, restored, setYaml, setDraft, discard } = editing;
  const check = useCheck(yaml);
  const { newer, pending, error, save } = useSaving(editing);
  const [wantsText, setWantsText] = useState(false);
  const [isLenient, setLenient] = useState(isBlank);
  const textBox = useRef<HTMLTextAreaElement>(null);
  const showsText = wantsText || !draft;
  const problems = check.problems.filter(({ message }) => !isLenient || message !== MISSING);

  function goTo({ path, line = 1, message }: Problem) {
    // The form has no place for a field that it does not know.
    if (!showsText && message !== UNKNOWN_FIELD) return focusField(path);
    flushSync(() => setWantsText(true));
    const lines = textBox.current?.value.split("\n").slice(0, line) ?? [];
    const end = lines.join("\n").length;
    textBox.current?.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    textBox.current?.focus();
  }

  function saveOrShowWhyNot() {
    setLenient(false);
    if (check.problems[0] && !check.loading) goTo(check.problems[0]);
    else save();
  }

  function status(): string {
    if (problems.length > 0) return `${plural(problems.length, "problem")} to mend.`;
    if (check.problems.length > 0) return `${plural(check.problems.length, "field")} to fill in.`;
    if (!saved.id) return "Not saved yet.";
    return isChanged ? "Your changes are not saved yet." : `Saved as version ${saved.version}.`;
  }

  return (
    <div className={TWO_COLUMNS}>
      <div className="min-w-0">
        {restored && isChanged && (
          <div className="mb-5">
            <RestoredNotice onDiscard={discard}>
              {restored.file && `This comes from ${restored.file}, and is not saved yet.`}
            </RestoredNotice>
          </div>
        )}
        <div data-commands="page" className="mb-5 flex flex-wrap justify-end gap-2">
          <Button disabled={!draft} onClick={() => setWantsText(!showsText)}>
            {showsText ? "Edit in the form" : "Edit as YAML"}
          </Button>
          <OpenFileButton onText={setYaml}>Open a file</OpenFileButton>
        </div>
        {showsText ? (
          <textarea
            ref={textBox}
            aria-label="The scenario as YAML"
            spellCheck={false}
            rows={Math.min(40, yaml.split("\n").length + 4)}
            value={yaml}
            onChange={({ target }) => {
              setWantsText(true);
              setYaml(target.value);
            }}
            className="w-full rounded-md border border-edge bg-panel p-3 font-mono text-xs leading-relaxed"
          />
        ) : (
          <DraftContext value={{ draft, problems, onChange: setDraft }}>
            <ScenarioForm {...form} />
          </DraftContext>
        )}
      </div>
      <div className="min-w-0 space-y-5 lg:sticky lg:top-4 lg:row-span-2 lg:-m-1 lg:max-h-[calc(100dvh-2rem)] lg:overflow-y-auto lg:p-1">
        <div data-commands="page" className="flex flex-wrap items-center gap-3">
          <Button tone="primary" disabled={pending || (Boolean(saved.id) && !isChanged)} onClick={saveOrShowWhyNot}>
            Save scenario
          </Button>
          <p role="status" className={problems.length > 0 ? "text-danger" : "text-muted"}>
            {status()}
          </p>
        </div>
        {error && problems.length === 0 && (
          <Notice problem action={newer && saved.id && <Overtaken id={saved.id} version={newer} onSave={save} />}>
            <span className="whitespace-pre-line">{error}</span>
          </Notice>
        )}
        <ProblemList problems={problems} draft={showsText ? undefined : draft} onGo={goTo} />
        <PromptPreview {...check} />
      </div>
      {children}
    </div>
  );
}

function Overtaken({ id, version, onSave }: { id: string; version: number; onSave(basedOn: number): void }) {
  return (
    <>
      <a href={scenarioPath(id, version)} target="_blank" rel="noreferrer" className={buttonClass()}>
        See version {version} in a new tab
      </a>
      <Button onClick={() => onSave(version)}>Save mine as version {version + 1}</Button>
    </>
  );
}
