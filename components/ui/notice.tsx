import clsx from "clsx";
import { CircleAlert, Info } from "lucide-react";
import type { ReactNode } from "react";

export function Notice({ problem, action, children }: { problem?: boolean; action?: ReactNode; children: ReactNode }) {
  const Icon = problem ? CircleAlert : Info;
  return (
    <div role={problem ? "alert" : "status"} className="flex items-center gap-2.5 rounded-md bg-wash px-3 py-2">
      <Icon className={clsx("size-4 shrink-0", problem ? "text-danger" : "text-muted")} />
      <div className="flex min-w-0 grow flex-wrap items-center gap-x-2.5 gap-y-2">
        <div className="min-w-0 grow basis-64 wrap-anywhere">{children}</div>
        {action}
      </div>
    </div>
  );
}
