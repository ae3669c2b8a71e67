import { useMemo, useState } from "react";
import { z } from "zod";
import { useKeptInTab } from "@/components/ui/kept-in-tab";
import { useAskBeforeLeaving } from "@/components/ui/use-ask-before-leaving";
import { isRecord } from "@/lib/experiment/draft";
import { readYaml, writeYaml } from "@/lib/experiment/scenario-yaml";

export interface Opened {
  yaml: string;
  /** A new scenario has neither. */
  id?: string;
  version?: number | null;
}

const keptDraftSchema = z.object({
  yaml: z.string(),
  /** The version that the changes began from, so that saving them cannot pass over a colleague's unnoticed. */
  version: z.number().nullish(),
  /** The imported file that it came from. */
  file: z.string().optional(),
});

export type KeptDraft = z.infer<typeof keptDraftSchema>;

/** One scenario, as text and as the form's fields. The fields are written over the last text, which keeps its comments. */
export function useDraft(name: string, opened: Opened) {
  const [{ text, fields }, setState] = useState<{ text: string; fields?: unknown }>({ text: opened.yaml });
  // Not the page's latest, which may be a version that this editor has not seen.
  const [saved, setSaved] = useState(opened);
  const [restored, setRestored] = useState<KeptDraft>();
  const read = useMemo(() => readYaml(text).data, [text]);
  const yaml = useMemo(() => (fields ? writeYaml(fields, text) : text), [fields, text]);
  const isChanged = yaml !== saved.yaml;
  const basedOn = restored?.version ?? saved.version;
  useKeptInTab({
    name,
    schema: keptDraftSchema,
    unsent: isChanged ? { yaml, version: basedOn, file: restored?.file } : undefined,
    restore(kept) {
      if (kept.yaml === saved.yaml) return;
      setState({ text: kept.yaml });
      setRestored(kept);
    },
  });
  // Closing the tab would lose them.
  useAskBeforeLeaving(isChanged);
  return {
    ...{ yaml, saved, basedOn, isChanged, restored },
    /** Undefined if the text cannot be shown as a form. */
    draft: fields ?? (isRecord(read) ? read : undefined),
    setYaml: (next: string) => setState({ text: next }),
    setDraft: (next: unknown) => setState({ text, fields: next }),
    markSaved(next: Opened) {
      setSaved(next);
      setRestored(undefined);
    },
    discard() {
      setState({ text: saved.yaml });
      setRestored(undefined);
    },
  };
}
