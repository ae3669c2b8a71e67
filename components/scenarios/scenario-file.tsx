"use client";

import { Upload } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/lib/error-message";
import { decodeScenario } from "@/lib/experiment/scenario-yaml";

const MOST_BYTES = 1 << 20;

export function OpenFileButton({
  onText,
  children,
}: {
  onText(text: string, filename: string): unknown;
  children: string;
}) {
  const input = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState<{ name: string; cause: string }>();
  async function open(file: File) {
    try {
      if (file.size > MOST_BYTES) throw new Error("It is over 1 MB, which is too large for a scenario.");
      await onText(decodeScenario(new Uint8Array(await file.arrayBuffer())), file.name);
    } catch (cause) {
      setRefusal({ name: file.name, cause: errorMessage(cause) });
    }
  }
  return (
    <>
      <Button onClick={() => input.current?.click()}>
        <Upload /> {children}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) open(file);
          currentTarget.value = "";
        }}
      />
      {refusal && (
        <Dialog
          title={`${refusal.name} was not taken`}
          description="Nothing was saved."
          onClose={() => setRefusal(undefined)}
        >
          <p className="whitespace-pre-line wrap-anywhere">{refusal.cause}</p>
        </Dialog>
      )}
    </>
  );
}
