import { useState } from "react";
import { api } from "@/components/ui/api";
import { Check } from "@/components/ui/check";
import { Dialog } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";

export function MaskDialog({ dataset, onClose }: { dataset: { id: string; mask: boolean }; onClose: () => void }) {
  const [mask, setMask] = useState(dataset.mask);
  const params = { id: dataset.id };
  return (
    <Dialog
      title="Mask personal data"
      description="Emails, phone and card numbers and API keys are replaced by placeholders before they are stored. Names and street addresses are not."
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={() => api("PATCH /api/v1/datasets/{id}", { params, body: { mask } }).then(onClose)}>
        <Check checked={mask} onChange={({ target }) => setMask(target.checked)}>
          Mask files, live turns and traces from now on
        </Check>
        <p className="text-muted">
          What is already here stays as it is. No copy of a masked file is kept, so to read one differently you upload
          it again.
        </p>
      </Form>
    </Dialog>
  );
}
