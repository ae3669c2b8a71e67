import { answerOtlp } from "@/app/_http/otlp";

export async function POST(request: Request, { params }: { params: Promise<{ signal: string }> }): Promise<Response> {
  return answerOtlp(request, (await params).signal);
}
