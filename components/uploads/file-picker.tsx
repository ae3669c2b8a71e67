"use client";

import { Upload } from "lucide-react";
import { type ComponentProps, useEffect, useEffectEvent, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/lib/error-message";
import { droppedFiles } from "./folder";

interface Takes {
  onFiles: (files: File[]) => void;
}

export function FilePicker({ onFiles, children, ...button }: Takes & ComponentProps<typeof Button>) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()}>
        <Upload /> {children}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onFiles([...currentTarget.files]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** Makes the whole window a place to drop files. */
export function WindowDrop({ onFiles, prompt }: Takes & { prompt: string }) {
  const [over, setOver] = useState(false);
  const [error, setError] = useState<string>();
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type === "drop" && event.dataTransfer.files.length > 0)
      droppedFiles(event.dataTransfer).then(onFiles, (cause) => setError(errorMessage(cause)));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) window.addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  const dismiss = () => setError(undefined);
  if (error)
    return (
      <Dialog title="Nothing was uploaded" description={error} onClose={dismiss}>
        <Button onClick={dismiss}>Close</Button>
      </Dialog>
    );
  if (!over) return null;
  return (
    <div className="pointer-events-none fixed inset-3 z-50 grid place-items-center rounded-xl border-2 border-edge border-dashed bg-page/90 font-semibold text-lg">
      {prompt}
    </div>
  );
}
