"use client";

import { useRouter } from "next/navigation";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import type { AuditDetail } from "@/lib/server/audits/get";

export function UseInReport({ report, tone }: { report: AuditDetail["report"]; tone?: "primary" }) {
  const router = useRouter();
  const make = async () => router.push(`/reports/${(await api("POST /api/v1/reports", { body: report })).id}`);
  return (
    <ActionButton tone={tone} action={make}>
      Use it in a report
    </ActionButton>
  );
}
