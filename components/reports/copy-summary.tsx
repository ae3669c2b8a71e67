"use client";

import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";

/** Copies a report's answer, with the address of the page that it is on. */
export function CopySummary({ text, version }: { text: string; version?: number }) {
  const [copied, setCopied] = useState(false);
  const copy = async (button: HTMLElement) => {
    const whole = `${text}\n${location.origin}${location.pathname}${version ? `?version=${version}` : ""}`;
    try {
      await navigator.clipboard.writeText(whole);
    } catch {
      // The Clipboard API exists only on HTTPS and localhost.
      const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: whole }));
      field.select();
      document.execCommand("copy");
      field.remove();
      button.focus();
    }
    setCopied(true);
  };
  return (
    <div className="print:hidden">
      <Button onClick={(event) => copy(event.currentTarget)} onBlur={() => setCopied(false)}>
        {copied ? <Check /> : <Copy />} <span aria-live="polite">{copied ? "Copied" : "Copy summary"}</span>
      </Button>
    </div>
  );
}
