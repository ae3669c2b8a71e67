"use client";

import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";

interface Props {
  title: string;
  note?: ReactNode;
  lines: string;
}

/** Lines to paste into a shell. */
export function CopyLines({ title, note, lines }: Props) {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    if (block.current) getSelection()?.selectAllChildren(block.current);
    // The Clipboard API exists only on HTTPS and localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(lines);
    else document.execCommand("copy");
    setCopied(lines);
  };
  return (
    <figure aria-label={title} className="min-w-0 space-y-1.5">
      <figcaption className="flex items-end justify-between gap-3">
        <span>
          <b className="block font-medium">{title}</b>
          <span className="block text-muted text-xs">{note}</span>
        </span>
        <Button onClick={copy}>{copied === lines ? "Copied" : "Copy"}</Button>
      </figcaption>
      <pre ref={block} className="whitespace-pre-wrap break-all rounded-md bg-wash p-3 text-xs">
        {lines}
      </pre>
    </figure>
  );
}
