import type { ReactNode } from "react";

interface Props {
  name: string;
  controls: ReactNode;
  details: ReactNode;
  children: ReactNode;
}

/** A transcript with a panel beside it. On a phone the controls stay at the foot of the screen, and the details follow. */
export function SidePanelLayout({ name, controls, details, children }: Props) {
  return (
    <div className="grid grid-cols-1 items-start gap-x-10 gap-y-6 max-lg:pb-56 lg:grid-cols-[minmax(0,1fr)_26rem]">
      {children}
      <aside
        aria-label={name}
        className="space-y-4 lg:sticky lg:top-(--sticky-bar) lg:-mx-1 lg:max-h-[calc(100dvh-var(--sticky-bar))] lg:overflow-y-auto lg:px-1 lg:pb-4"
      >
        <div className="z-20 space-y-3 bg-page py-3 max-lg:fixed max-lg:inset-x-0 max-lg:bottom-0 max-lg:mb-0 max-lg:border-t max-lg:px-4 lg:sticky lg:top-0 lg:border-b">
          {controls}
        </div>
        {details}
      </aside>
    </div>
  );
}
