"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, useContext, useState } from "react";
import { useAskBeforeLeaving } from "@/components/ui/use-ask-before-leaving";
import { errorMessage } from "@/lib/error-message";
import { joinRelated } from "./related-files";
import { requireWithinLimit, sendFile } from "./send-file";
import { useQuestions } from "./use-questions";

/** Leaves some of a browser's six connections for the page itself. */
const AT_ONCE = 3;

export interface Upload {
  key: number;
  /** Undefined until its new dataset is made. */
  datasetId?: string;
  file: File;
  sent: number;
  error?: string;
  abort: AbortController;
}

/** A dataset's id, or how to make a new one. That waits until a file is to be stored, so that a preview leaves nothing. */
type Destination = string | (() => Promise<string>);

interface SendOptions {
  /** Opens the field picker even for a file that raises no doubt. */
  alwaysAsk?: boolean;
  mask?: boolean;
  tags?: Record<string, string>;
}

interface Uploads {
  uploads: Upload[];
  send: (destination: Destination, files: File[], options?: SendOptions) => void;
  dismiss: (upload: Upload) => void;
  /** The imports whose reading is shown at the top of their dataset's page, until `hide` or a reload. */
  justSent: string[];
  show: (importId: string) => void;
  hide: () => void;
}

const ignore = () => {};
const UploadsContext = createContext<Uploads>({
  uploads: [],
  send: ignore,
  dismiss: ignore,
  justSent: [],
  show: ignore,
  hide: ignore,
});

export const useUploads = () => useContext(UploadsContext);

let nextKey = 0;

/** Sits above the pages, so that an upload goes on while its owner looks around. */
export function UploadsProvider({ children }: { children: ReactNode }) {
  const router = useRouter();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const [justSent, setJustSent] = useState<string[]>([]);
  const { choose, dialog } = useQuestions();
  const show = (importId: string) => setJustSent((all) => [...all, importId]);
  const hide = () => setJustSent([]);
  const update = (key: number, change: Partial<Upload>) =>
    setUploads((all) => all.map((upload) => (upload.key === key ? { ...upload, ...change } : upload)));

  const dismiss = ({ key, abort }: Upload) => {
    abort.abort();
    setUploads((all) => all.filter((upload) => upload.key !== key));
  };

  const send = async (destination: Destination, dropped: File[], { alwaysAsk, mask, tags }: SendOptions = {}) => {
    const files = await joinRelated(dropped).catch(() => dropped);
    const datasetId = typeof destination === "string" ? destination : undefined;
    const waiting = files.map((file) => ({ key: nextKey++, datasetId, file, sent: 0, abort: new AbortController() }));
    const added = [...waiting];
    setUploads((all) => [...all, ...added]);
    let made: Promise<string> | undefined;
    const findDataset = async () => {
      if (typeof destination === "string") return destination;
      made ??= destination();
      const id = await made;
      for (const { key } of added) update(key, { datasetId: id });
      return id;
    };
    const drain = async () => {
      for (let upload = waiting.shift(); upload; upload = waiting.shift()) {
        const { key, file, abort } = upload;
        try {
          requireWithinLimit(file);
          const choice = await choose(file, alwaysAsk, mask);
          const onProgress = (sent: number) => update(key, { sent });
          if (choice)
            show(await sendFile(await findDataset(), file, { ...choice, mask, tags }, abort.signal, onProgress));
          dismiss(upload);
          router.refresh();
        } catch (error) {
          update(key, { error: errorMessage(error) });
        }
      }
    };
    for (let started = 0; started < AT_ONCE; started++) void drain();
  };

  useAskBeforeLeaving(uploads.some((upload) => !upload.error));

  return (
    <UploadsContext value={{ uploads, send, dismiss, justSent, show, hide }}>
      {children}
      {dialog}
    </UploadsContext>
  );
}
