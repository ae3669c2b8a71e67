"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { ReplaySample } from "@/components/connect/replay";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Check } from "@/components/ui/check";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { FailedUploads } from "@/components/uploads/failed-uploads";
import { FilePicker, WindowDrop } from "@/components/uploads/file-picker";
import { useUploads } from "@/components/uploads/uploads-provider";
import { clip } from "@/lib/display";
import { datasetPath } from "@/lib/paths";

function useOpenCreated() {
  const router = useRouter();
  return async (created: Promise<{ id: string }>) => {
    const { id } = await created;
    router.push(datasetPath(id));
    return id;
  };
}

/** Makes a dataset from the files that are chosen or dropped, named after them. */
function UploadLogs({ mask, setMask }: { mask: boolean; setMask: (mask: boolean) => void }) {
  const open = useOpenCreated();
  const { send, uploads } = useUploads();
  const pending = uploads.some(({ datasetId, error }) => !datasetId && !error);
  const upload = (files: File[]) =>
    send(() => open(api("POST /api/v1/datasets", { body: { name: nameFor(files), mask } })), files, { mask });
  return (
    <>
      <FilePicker tone="primary" disabled={pending} onFiles={upload}>
        Upload logs
      </FilePicker>
      <span className="px-1" title="Emails, phone and card numbers and API keys are replaced before they are stored">
        <Check checked={mask} onChange={({ target }) => setMask(target.checked)}>
          Mask personal data
        </Check>
      </span>
      <WindowDrop onFiles={upload} prompt="Drop to make a dataset" />
      <FailedUploads />
    </>
  );
}

function nameFor(files: File[]): string {
  const [first, second] = files.map((file) => clip(file.name.replace(/(?<=.)\.[^.]*$/, "").trim() || "Logs", 80));
  return files.length > 2 ? `${first} and ${files.length - 1} more` : [first, second].filter(Boolean).join(" and ");
}

function TrySample() {
  const open = useOpenCreated();
  return <ActionButton action={() => open(api("POST /api/v1/sample-dataset"))}>Try sample data</ActionButton>;
}

/** An empty dataset opens with its Connect panel. */
function ConnectAgents({ mask }: { mask: boolean }) {
  const open = useOpenCreated();
  const create = () => open(api("POST /api/v1/datasets", { body: { name: "Live agents", mask } }));
  return <ActionButton action={create}>Connect your agents</ActionButton>;
}

export function NewDataset({ offerSample }: { offerSample: boolean }) {
  const open = useOpenCreated();
  const [mask, setMask] = useState(false);
  const [naming, setNaming] = useState(false);
  return (
    <>
      {offerSample && <TrySample />}
      <Button onClick={() => setNaming(true)}>
        <Plus /> New dataset
      </Button>
      <UploadLogs mask={mask} setMask={setMask} />
      {naming && (
        <Dialog
          title="New dataset"
          description="Next you can add files to it, or connect running agents."
          onClose={() => setNaming(false)}
        >
          <Form
            submit="Create"
            onSubmit={({ name }: { name: string }) => open(api("POST /api/v1/datasets", { body: { name, mask } }))}
          >
            <Field label="Name" name="name" maxLength={200} />
          </Form>
        </Dialog>
      )}
    </>
  );
}

const EXAMPLE_LINE = `{"turns": [{"speaker": "guest", "content": "Hi"}, {"speaker": "hotel", "content": "…"}]}`;

export function Welcome() {
  const [mask, setMask] = useState(false);
  return (
    <div className="mx-auto max-w-2xl space-y-6 pt-10">
      <div>
        <h1 className="font-semibold text-2xl tracking-tight">See where your agents drift</h1>
        <p className="mt-2 text-base text-muted">
          Turnwise scores every turn for echoing, role flips, silent agreement and collusion. It needs no API key, and
          your logs stay on this server.
        </p>
      </div>
      <div className="grid justify-items-center gap-4 rounded-lg border border-edge border-dashed px-6 py-12 text-center">
        <p className="font-medium text-base">Drop log files or a folder anywhere on this page</p>
        <div data-commands="page" className="flex flex-wrap items-center justify-center gap-2">
          <UploadLogs mask={mask} setMask={setMask} />
          <TrySample />
        </div>
        <p className="text-muted text-xs">
          The sample is a model-written trial of two fixes, with its effects planted.
        </p>
      </div>
      <div className="space-y-2 text-muted">
        <p>
          It reads logs from OpenAI, Anthropic, AutoGen, LangGraph, CrewAI, OpenTelemetry, Inspect and more, as well as
          CSV, plain transcripts, and lines like this.
        </p>
        <pre className="whitespace-pre-wrap rounded-md bg-wash p-3 text-xs">{EXAMPLE_LINE}</pre>
      </div>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3 border-t pt-6">
        <p className="min-w-0 grow basis-56">
          <b className="font-medium">Or watch agents as they run,</b>{" "}
          <span className="text-muted">and be told when drift comes back.</span>
        </p>
        <div data-commands="page" className="flex flex-wrap items-center gap-2">
          <ConnectAgents mask={mask} />
          <ReplaySample />
        </div>
      </div>
    </div>
  );
}
