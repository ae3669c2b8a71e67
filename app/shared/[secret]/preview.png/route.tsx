import { ImageResponse } from "next/og";
import { PREVIEW_SIZE, PreviewCard } from "@/components/reports/preview-card";
import { openShare } from "@/lib/server/analytics/reports/open-share";
import { isServiceError } from "@/lib/server/errors";

// A cached copy would outlive the link.
const headers = { "cache-control": "private, no-store" };

export async function GET(_: Request, { params }: { params: Promise<{ secret: string }> }) {
  const report = await openShare((await params).secret).catch((error) => {
    if (!isServiceError(error)) throw error;
  });
  if (!report) return new Response("This link no longer works.", { status: 404, headers });
  return new ImageResponse(<PreviewCard title={report.title} data={report.data} />, { ...PREVIEW_SIZE, headers });
}
