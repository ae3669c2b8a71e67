import { useMemo, useState } from "react";
import { isRecord } from "@/lib/experiment/draft";
import { readYaml, writeYaml } from "@/lib/experiment/scenario-yaml";

/** One scenario, as text and as the form's fields. The fields are written over the last text, which keeps its comments. */
export function useDraft(initial: string) {
  const [{ text, fields }, setState] = useState<{ text: string; fields?: unknown }>({ text: initial });
  const read = useMemo(() => readYaml(text).data, [text]);
  const yaml = useMemo(() => (fields ? writeYaml(fields, text) : text), [fields, text]);
  return {
    yaml,
    /** Undefined if the text cannot be shown as a form. */
    draft: fields ?? (isRecord(read) ? read : undefined),
    setYaml: (next: string) => setState({ text: next }),
    setDraft: (next: unknown) => setState({ text, fields: next }),
  };
}
