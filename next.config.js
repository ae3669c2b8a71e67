import { readFileSync } from "node:fs";

const headers = JSON.parse(readFileSync(new URL("app/_http/headers.json", import.meta.url), "utf8"));
const asList = (named) => Object.entries(named).map(([key, value]) => ({ key, value }));

/** @type {import("next").NextConfig} */
export default {
  output: "standalone",
  outputFileTracingRoot: import.meta.dirname,
  // No image is optimised, so sharp's native code is not needed. A copy of bin/ would be taken for the package's root.
  outputFileTracingExcludes: { "*": ["./bin/**", "node_modules/sharp/**", "node_modules/@img/**"] },
  images: { unoptimized: true },
  // Left external, these become symlinks, which `npm pack` drops.
  transpilePackages: ["pg", "@prisma/client"],
  // `npm run typecheck` does this, and a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Next would stream a link's preview tags into the body for any chat app that it does not know by name.
  htmlLimitedBots: /.*/,
  // Loading every page at the start would hold memory for those that nobody opens.
  experimental: { preloadEntriesOnStart: false },
  poweredByHeader: false,
  headers: async () => [
    { source: "/:path*", headers: asList(headers.everywhere) },
    { source: "/api/:path*", headers: asList(headers.api) },
  ],
};
