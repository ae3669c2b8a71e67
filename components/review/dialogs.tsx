import { LabelTag } from "@/components/labels/label-tag";
import { useOfferedLabels } from "@/components/labels/labels-provider";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Key } from "@/components/ui/key";
import { BUILTIN_LABELS } from "@/lib/labels/catalogue";

interface Closes {
  onClose: () => void;
}

export function LabelPicker({ turn, onPick, onClose }: Closes & { turn: number; onPick: (label: string) => void }) {
  const further = useOfferedLabels().slice(BUILTIN_LABELS.length);
  const pick = (label?: string) => {
    if (!label) return;
    onPick(label);
    onClose();
  };
  return (
    <Dialog
      title={`Label turn ${turn + 1}`}
      description="This records your yes for the label on this turn."
      onClose={onClose}
    >
      <ul onKeyDown={(event) => pick(BUILTIN_LABELS[Number(event.key) - 1]?.id)}>
        {BUILTIN_LABELS.map(({ id, definition }, place) => (
          <li key={id}>
            <button
              type="button"
              className="w-full rounded-md px-2 py-1.5 text-left hover:bg-wash"
              onClick={() => pick(id)}
            >
              <span className="flex items-center justify-between font-medium">
                <LabelTag label={id} /> <Key>{String(place + 1)}</Key>
              </span>
              <span className="text-muted text-xs">{definition}</span>
            </button>
          </li>
        ))}
      </ul>
      <details className="mt-2 px-2">
        <summary className="text-muted leading-6">{further.length} more labels</summary>
        <div className="-mx-2 grid sm:grid-cols-2">
          {further.map(({ id }) => (
            <Button key={id} tone="quiet" className="justify-start!" onClick={() => pick(id)}>
              <LabelTag label={id} />
            </Button>
          ))}
        </div>
      </details>
    </Dialog>
  );
}

export function NoteDialog({ note, onSave, onClose }: Closes & { note: string; onSave: (note: string) => void }) {
  return (
    <Dialog
      title="Note"
      description="It is saved with your verdict, which is “unsure” until you give another."
      onClose={onClose}
    >
      <form
        className="grid justify-items-start gap-4 *:first:w-full"
        onSubmit={(event) => {
          event.preventDefault();
          onSave(String(new FormData(event.currentTarget).get("note")));
          onClose();
        }}
      >
        <Field label="Your note" name="note" defaultValue={note} required={false} maxLength={4000} autoComplete="off" />
        <Button type="submit" tone="primary">
          Save note
        </Button>
      </form>
    </Dialog>
  );
}

export function KeysDialog({ keys, onClose }: Closes & { keys: Record<string, string> }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl className="space-y-1.5">
        {Object.entries(keys).map(([meaning, key]) => (
          <div key={meaning} className="flex justify-between gap-4">
            <dt>{meaning}</dt>
            <dd>
              <Key>{key}</Key>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
