import { type NextRequest, NextResponse } from "next/server";

/** Gives each page a policy under which only our own scripts run, and tells it its address, so that signing in can lead back. */
export function proxy(request: NextRequest): NextResponse {
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${btoa(crypto.randomUUID())}'`,
    // Charts and reports set styles inline.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  const headers = new Headers(request.headers);
  headers.set("x-turnwise-path", request.nextUrl.pathname + request.nextUrl.search);
  // Next reads the nonce from the request.
  headers.set("content-security-policy", policy);
  return NextResponse.next({ request: { headers }, headers: { "content-security-policy": policy } });
}

// Never the API or OTLP: Next silently cuts the body of a matched request at 10 MB.
export const config = { matcher: "/((?!api/|v1/|_next/).*)" };
