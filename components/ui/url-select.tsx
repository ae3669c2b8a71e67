"use client";

import { useRef } from "react";
import type { Query } from "@/lib/paths";
import { Select } from "./field";
import { useUrlState } from "./url-state";

interface Props {
  label: string;
  parameter: string;
  value?: string;
  /** Each is a value and its text. */
  options: (readonly string[])[];
  /** Other parameters that lose their meaning when this one changes. */
  resets?: Query;
  className?: string;
}

/** A choice that lives in the address. */
export function UrlSelect({ label, parameter, value = "", options, resets, className }: Props) {
  const url = useUrlState();
  const byPointer = useRef(false);
  return (
    <Select
      aria-label={label}
      aria-busy={url.loading}
      className={className}
      value={parameter in url.asked ? (url.asked[parameter] ?? "") : value}
      onPointerDown={() => {
        byPointer.current = true;
      }}
      onKeyDown={() => {
        byPointer.current = false;
      }}
      onChange={({ target }) => {
        url.set({ ...resets, [parameter]: target.value });
        // While it has the focus, the page's shortcuts are off.
        if (byPointer.current) target.blur();
      }}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </Select>
  );
}
