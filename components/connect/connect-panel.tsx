"use client";

import { X } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { isLocalLink } from "@/components/ui/copy-field";
import { CopyLines } from "@/components/ui/copy-lines";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { RevocableList } from "@/components/ui/revocable-list";
import { useUrlState } from "@/components/ui/url-state";
import { curlLines, type Destination, OTEL_SETTINGS, otelLines } from "@/lib/connect-lines";
import { day } from "@/lib/display";
import type { listIngestTokens } from "@/lib/server/ingest-tokens/manage";
import { Arrival } from "./arrival";
import { ReplaySample } from "./replay";

interface Props {
  datasetId: string;
  origin: string;
  tokens: Awaited<ReturnType<typeof listIngestTokens>>;
  /** An empty dataset always shows it. */
  canClose: boolean;
}

export function ConnectPanel({ datasetId, origin, tokens, canClose }: Props) {
  const { set } = useUrlState();
  const [made, setMade] = useState<{ id: string; token: string }>();
  const token = made && tokens.some(({ id }) => id === made.id) ? made.token : undefined;
  const makeToken = async (body: { name: string }) => {
    setMade(await api("POST /api/v1/datasets/{id}/ingest-tokens", { params: { id: datasetId }, body }));
    // Or the first turn would close the panel, and take the token with it.
    if (!canClose) set({ connect: "open" });
  };
  return (
    <section aria-labelledby="connect-title" className="min-w-0 space-y-4 rounded-lg border p-4">
      <div className="flex items-start justify-between gap-3">
        <div>
          <h2 id="connect-title" className="font-semibold text-base">
            Connect your agents
          </h2>
          <p className="mt-1 text-muted">
            Turns are scored as they arrive. An ingest token can write to this dataset, and can read nothing.
          </p>
        </div>
        {canClose && (
          <Button tone="quiet" aria-label="Close the Connect panel" onClick={() => set({ connect: undefined })}>
            <X />
          </Button>
        )}
      </div>
      <Arrival datasetId={datasetId} isAwaited={tokens.length > 0} />
      {token ? (
        <Lines origin={origin} datasetId={datasetId} token={token} />
      ) : (
        <div className="max-w-sm">
          <Form submit="Make a token and show the lines" onSubmit={makeToken}>
            <Field label="Token name" name="name" defaultValue="Production" maxLength={200} />
          </Form>
        </div>
      )}
      <RevocableList
        revoke={(tokenId) =>
          api("DELETE /api/v1/datasets/{id}/ingest-tokens/{tokenId}", { params: { id: datasetId, tokenId } })
        }
        items={tokens.map(({ id, name, madeBy, createdAt }) => ({
          id,
          text: `${name}, made by ${madeBy} on ${day(createdAt)}`,
        }))}
      />
      <div data-commands="page" className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <p className="min-w-0 grow basis-56 text-muted">
          No agents at hand? The sample plays into a dataset of its own.
        </p>
        <ReplaySample />
      </div>
    </section>
  );
}

function Lines(destination: Destination) {
  return (
    <>
      <CopyLines
        title="Point OpenTelemetry at this dataset"
        note="Paste this where your agents run. The token is shown only this once."
        lines={otelLines(destination)}
      />
      <CopyLines
        title="Send over HTTP, with the text of messages"
        note="Most instrumentations leave the text out unless they are asked for it."
        lines={OTEL_SETTINGS}
      />
      <CopyLines
        title="Or send turns yourself"
        note="This adds a test conversation. A turn whose key was sent before is ignored."
        lines={curlLines(destination)}
      />
      {isLocalLink(destination.origin) && (
        <p className="text-muted text-xs">
          This address works only on this machine. For agents elsewhere or in a container, start Turnwise with{" "}
          <code>HOST=0.0.0.0</code>, and set <code>TURNWISE_URL</code> to the address that they use.
        </p>
      )}
    </>
  );
}
