import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { OpenAlert } from "@/lib/server/monitors/alerts";

export function AlertNotices({ alerts }: { alerts: OpenAlert[] }) {
  return alerts.map(({ id, title, detail, path }) => (
    <Notice key={id} problem action={<ButtonLink href={`${path}#alert-${id}`}>See the alert</ButtonLink>}>
      {title} <span className="text-muted">{detail}</span>
    </Notice>
  ));
}
