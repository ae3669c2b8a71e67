"use client";

import { createContext, type ReactNode, use, useEffect, useEffectEvent, useMemo, useState } from "react";
import type { z } from "zod";
import { Button } from "./button";
import { Notice } from "./notice";
import { TabStorage } from "./tab-storage";

const TabStorageContext = createContext(new TabStorage(""));

export const useTabStorage = () => use(TabStorageContext);

export function TabStorageProvider({ userId, children }: { userId: string; children: ReactNode }) {
  const storage = useMemo(() => new TabStorage(userId), [userId]);
  useEffect(() => storage.dropOtherUsers(), [storage]);
  return <TabStorageContext value={storage}>{children}</TabStorageContext>;
}

interface Kept<Value> {
  /** What the input is about. It must not change, so make it the component's `key` too. */
  name: string;
  schema: z.ZodType<Value>;
  /** Undefined while there is nothing to lose. */
  unsent: Value | undefined;
  /** Is called as the form opens, if the tab has kept something for it. */
  restore(kept: Value): void;
}

/** Keeps a form's input through a reload, Back and Forward, and visits to other pages. */
export function useKeptInTab<Value>({ name, schema, unsent, restore }: Kept<Value>) {
  const storage = useTabStorage();
  const [isReady, setReady] = useState(false);
  const text = JSON.stringify(unsent);
  const open = useEffectEvent(() => {
    const kept = schema.safeParse(storage.read(name));
    if (kept.success) restore(kept.data);
    setReady(true);
  });
  useEffect(() => open(), []);
  useEffect(() => {
    if (isReady) storage.write(name, text && JSON.parse(text));
  }, [storage, name, isReady, text]);
  return { isReady, forget: () => storage.write(name, undefined) };
}

export function RestoredNotice({ onDiscard, children }: { onDiscard(): void; children?: ReactNode }) {
  return (
    <Notice action={<Button onClick={onDiscard}>Discard the changes</Button>}>
      {children ?? "This tab kept the changes that you made here earlier."}
    </Notice>
  );
}
