"use client";

import { useRouter } from "next/navigation";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Notice } from "@/components/ui/notice";
import { datasetPath } from "@/lib/paths";
import { REPLAY_CONVERSATIONS } from "@/lib/sample";

export function ReplaySample() {
  const router = useRouter();
  const start = async () => {
    const { id } = await api("POST /api/v1/sample-replay");
    // The chart would otherwise change its step as the first conversations come.
    router.push(`${datasetPath(id)}/trends?step=day`);
  };
  return <ActionButton action={start}>Replay the sample live</ActionButton>;
}

interface Props {
  datasetId: string;
  replay: { sent: number; playing: boolean };
  canEdit: boolean;
}

export function ReplayNotice({ datasetId, replay: { sent, playing }, canEdit }: Props) {
  const isOver = sent >= REPLAY_CONVERSATIONS;
  const toggle = () =>
    api("PUT /api/v1/datasets/{id}/replay", { params: { id: datasetId }, body: { playing: !playing } });
  const control = <ActionButton action={toggle}>{playing ? "Stop the replay" : "Go on"}</ActionButton>;
  return (
    <div className="mb-4">
      <Notice action={canEdit && !isOver && control}>
        <b className="font-medium tabular-nums">
          {isOver
            ? "The replay is over."
            : `${playing ? "Replaying" : "The replay stopped at"} ${sent} of ${REPLAY_CONVERSATIONS} conversations.`}
        </b>{" "}
        Prompt v1 asks for structured replies, and v2 drops them.{" "}
        <span className="text-muted">
          The times are made up. The scores and alerts are worked out as for any dataset.
        </span>
      </Notice>
    </div>
  );
}
