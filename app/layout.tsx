import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { THEME_CSS } from "@/components/shell/theme";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Turnwise", template: "%s · Turnwise" },
  icons: {
    icon: [
      { url: "/favicon.ico", sizes: "32x32" },
      { url: "/icon.svg", type: "image/svg+xml" },
    ],
    apple: "/apple-touch-icon.png",
  },
  manifest: "/manifest.webmanifest",
  robots: { index: false, follow: false },
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" data-theme={(await cookies()).get("turnwise-theme")?.value}>
      <head>
        <style>{THEME_CSS}</style>
      </head>
      <body>{children}</body>
    </html>
  );
}
