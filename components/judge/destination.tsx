import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { JudgeSettings } from "@/lib/server/judge/settings";

export function Destination({ settings: { endpoint, canChange } }: { settings: JudgeSettings }) {
  if (!endpoint) {
    return (
      <Notice action={canChange && <ButtonLink href="/settings#endpoints">Set it up</ButtonLink>}>
        No judge is set up. It needs an API key or a local model, which the server's first owner can add.
      </Notice>
    );
  }
  return (
    <Notice>
      This sends transcripts, roles, prompts and the task to <b>{endpoint.model}</b> at <b>{endpoint.baseUrl}</b>. No
      other metadata is sent.
    </Notice>
  );
}
