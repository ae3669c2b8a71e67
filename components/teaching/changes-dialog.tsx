import { useState } from "react";
import { useLabelName } from "@/components/labels/labels-provider";
import { useOutbox } from "@/components/review/outbox-provider";
import { ChangedTurns, type Listing, type Side } from "@/components/tuned/changed-turns";
import { api } from "@/components/ui/api";
import { Dialog } from "@/components/ui/dialog";
import { useLoaded } from "@/components/ui/use-loaded";
import { lessonQuery, type Subject } from "./use-questions";

export function ChangesDialog({ subject, first, onClose }: { subject: Subject; first: Side; onClose: () => void }) {
  const labelName = useLabelName();
  const outbox = useOutbox();
  const [listing, setListing] = useState<Listing>({ show: first, page: 1 });
  const loaded = useLoaded(JSON.stringify(listing), async () => {
    await outbox.settled();
    return api("GET /api/v1/datasets/{id}/changes", {
      params: { id: subject.datasetId },
      query: { ...lessonQuery(subject), ...listing },
    });
  });
  return (
    <Dialog
      wide
      title={`What has changed for ${labelName(subject.label).toLowerCase()}`}
      description="How its flags differ from the main run's, after the answers so far."
      onClose={onClose}
    >
      <ChangedTurns loaded={loaded} listing={listing} onList={setListing} />
    </Dialog>
  );
}
