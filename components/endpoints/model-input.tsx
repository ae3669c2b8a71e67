"use client";

import clsx from "clsx";
import { type ComponentProps, useId, useState } from "react";
import { api } from "@/components/ui/api";
import { controlClass } from "@/components/ui/field";
import { useLoaded } from "@/components/ui/use-loaded";

/** Takes any model's name, and suggests those that the endpoint lists. The endpoint is not asked before it has the focus. */
export function ModelInput({ endpointId, className, ...input }: ComponentProps<"input"> & { endpointId?: string }) {
  const listId = useId();
  const [wasFocused, setWasFocused] = useState(false);
  const id = wasFocused ? endpointId : undefined;
  const { value, loading } = useLoaded(id ?? "", async () =>
    id ? (await api("GET /api/v1/endpoints/{id}/models", { params: { id } })).models : [],
  );
  return (
    <>
      <input
        list={listId}
        autoComplete="off"
        spellCheck={false}
        className={clsx(controlClass, "min-w-0", className)}
        onFocus={() => setWasFocused(true)}
        {...input}
      />
      <datalist id={listId}>{!loading && value?.map((model) => <option key={model} value={model} />)}</datalist>
    </>
  );
}
