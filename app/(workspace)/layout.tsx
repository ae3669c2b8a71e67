import type { ReactNode } from "react";
import { currentActor, orRefusal } from "@/app/_http/page";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { PaletteButton, PaletteProvider } from "@/components/palette/palette";
import { OutboxProvider } from "@/components/review/outbox-provider";
import { TopBar } from "@/components/shell/top-bar";
import { TabStorageProvider } from "@/components/ui/kept-in-tab";
import { UrlStateProvider } from "@/components/ui/url-state";
import { UploadsProvider } from "@/components/uploads/uploads-provider";
import { listLabels } from "@/lib/server/labels/list";

export default function WorkspaceLayout({ children }: { children: ReactNode }) {
  return orRefusal(async () => {
    const actor = await currentActor();
    // Each page sends a stranger to sign in.
    if (!actor) return children;
    return (
      <UploadsProvider>
        <PaletteProvider reader={{ role: actor.role }}>
          <TopBar member={actor}>
            <PaletteButton />
          </TopBar>
          <main className="mx-auto max-w-[84rem] px-4 pt-6 pb-16 sm:px-8">
            <LabelsProvider labels={await listLabels(actor)}>
              <OutboxProvider userId={actor.userId}>
                <TabStorageProvider userId={actor.userId}>
                  <UrlStateProvider>{children}</UrlStateProvider>
                </TabStorageProvider>
              </OutboxProvider>
            </LabelsProvider>
          </main>
        </PaletteProvider>
      </UploadsProvider>
    );
  });
}
