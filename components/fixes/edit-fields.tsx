import { Labelled } from "@/components/ui/check";
import { Select, TextArea } from "@/components/ui/field";
import { applyEdit, type Edit } from "@/lib/experiment/replay/design";

/** What has been typed. `rewritten` is undefined until the prompt is touched. */
export interface Draft {
  kind: "add" | "replace";
  rewritten?: string;
  find: string;
  text: string;
}

/** `prompt` is the flagged agent's, if there is just one conversation. */
export function editOf({ kind, rewritten, find, text }: Draft, prompt?: string): Edit | undefined {
  if (prompt !== undefined)
    return rewritten?.trim() && rewritten.trim() !== prompt.trim() ? { kind: "rewrite", text: rewritten } : undefined;
  if (kind === "replace") return find ? { kind, find, text } : undefined;
  return text.trim() ? { kind, text } : undefined;
}

export function draftOf(edit: Edit | undefined, prompt = ""): Draft {
  const typed = edit?.kind === "rewrite" ? undefined : edit;
  return { kind: "add", find: "", text: "", ...typed, rewritten: edit && applyEdit(prompt, edit) };
}

interface Props {
  flagged?: { name: string; prompt: string };
  draft: Draft;
  onChange: (draft: Draft) => void;
}

export function EditFields({ flagged, draft, onChange }: Props) {
  const typed = (field: keyof Draft) => (event: { target: { value: string } }) =>
    onChange({ ...draft, [field]: event.target.value });
  if (flagged)
    return (
      <TextArea
        label={`The prompt of ${flagged.name}, with the fix`}
        rows={10}
        required
        value={draft.rewritten ?? flagged.prompt}
        onChange={typed("rewritten")}
      />
    );
  return (
    <>
      <Labelled label="The flagged agent's prompt">
        <Select aria-label="The flagged agent's prompt" value={draft.kind} onChange={typed("kind")}>
          <option value="add">Add text at its end</option>
          <option value="replace">Replace a passage</option>
        </Select>
      </Labelled>
      {draft.kind === "replace" && (
        <TextArea label="The passage, exactly as it stands" rows={3} value={draft.find} onChange={typed("find")} />
      )}
      <TextArea
        label={draft.kind === "add" ? "Text to add" : "What replaces it"}
        rows={4}
        value={draft.text}
        onChange={typed("text")}
      />
    </>
  );
}
