import { useState } from "react";
import { api } from "@/components/ui/api";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { useLoaded } from "@/components/ui/use-loaded";
import { MOST_KEPT_DAYS } from "@/lib/api/routes/datasets";
import { count, plural } from "@/lib/display";

const TYPING_MS = 250;

interface Props {
  dataset: { id: string; keepDays: number | null };
  onClose: () => void;
}

export function RetentionDialog({ dataset, onClose }: Props) {
  const params = { id: dataset.id };
  const [typed, setTyped] = useState(String(dataset.keepDays ?? ""));
  const keepDays = typed === "" ? null : Number(typed);
  const { value, error, loading } = useLoaded(
    typed,
    async () =>
      keepDays === null ? null : api("GET /api/v1/datasets/{id}/retention", { params, query: { days: keepDays } }),
    TYPING_MS,
  );
  const deleted = value?.deleted ?? 0;
  return (
    <Dialog
      title="Keep only recent conversations"
      description="Those whose last turn is older are deleted for good, with the kept copies of their files. One that has verdicts or was drawn for an audit stays."
      onClose={onClose}
    >
      <Form
        submit={deleted > 0 ? `Save and delete ${count(deleted)}` : "Save"}
        disabled={loading || Boolean(error)}
        onSubmit={() => api("PATCH /api/v1/datasets/{id}", { params, body: { keepDays } }).then(onClose)}
      >
        <Field
          label="Days to keep"
          hint="Leave it empty to keep everything."
          type="number"
          min={1}
          max={MOST_KEPT_DAYS}
          required={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <p role="status">{loading ? "Counting what would be deleted…" : (error ?? describeEffect(value))}</p>
      </Form>
    </Dialog>
  );
}

function describeEffect(effect?: { deleted: number; spared: number } | null): string {
  if (!effect) return "Nothing is deleted.";
  const { deleted, spared } = effect;
  const going = `This deletes ${deleted > 0 ? plural(deleted, "conversation") : "no conversations"} now.`;
  return spared > 0 ? `${going} It spares ${count(spared)} with verdicts or in an audit.` : going;
}
