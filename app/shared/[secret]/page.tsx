import type { Metadata } from "next";
import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { cache } from "react";
import { orRefusal } from "@/app/_http/page";
import { publicOrigin } from "@/app/_http/request";
import { ReportDocument } from "@/components/report-document/report-document";
import { ChartTools } from "@/components/reports/chart-tools";
import { CopySummary } from "@/components/reports/copy-summary";
import { PREVIEW_SIZE } from "@/components/reports/preview-card";
import { Logo } from "@/components/shell/logo";
import { chatSummary, smallPrint } from "@/lib/report/chat-summary";
import { headlineOf } from "@/lib/report/headline";
import { openShare } from "@/lib/server/analytics/reports/open-share";

type Props = { params: Promise<{ secret: string }> };

const open = cache(openShare);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { secret } = await params;
  // The page itself says why a report cannot be opened.
  const report = await open(secret).catch(() => null);
  if (!report) return { title: "Shared report" };
  const { verdict, numbers, points } = headlineOf(report.data);
  const description = [numbers, ...points, smallPrint(report.data)].join(" ");
  const url = `${publicOrigin(await headers())}/shared/${secret}`;
  return {
    title: report.title,
    description,
    openGraph: {
      title: `${report.title}: ${verdict}`,
      description,
      url,
      siteName: "Turnwise",
      images: { url: `${url}/preview.png`, alt: verdict, type: "image/png", ...PREVIEW_SIZE },
    },
    twitter: { card: "summary_large_image" },
  };
}

export default function SharedReport({ params }: Props) {
  return orRefusal(async () => render((await params).secret));
}

async function render(secret: string) {
  const report = await open(secret);
  if (!report) notFound();
  return (
    <main className="mx-auto max-w-5xl px-4 pt-8 pb-16 sm:px-8 print:p-0">
      <ReportDocument
        report={report}
        underAnswer={<CopySummary text={chatSummary(report)} />}
        chartTools={<ChartTools />}
      />
      <footer className="mt-10 border-t pt-4 text-muted">
        <Logo />
      </footer>
    </main>
  );
}
