import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The server tests spend much of their time waiting for leases, and some start a server of their own.
    maxWorkers: 2,
    // So that no test comes to depend on another. A project's own setting would be ignored.
    sequence: { shuffle: { tests: true } },
    projects: [
      { extends: true, test: { name: "unit", include: ["tests/unit/**/*.test.ts"] } },
      { extends: true, test: { name: "commands", include: ["tests/commands/**/*.test.ts"] } },
      { extends: true, test: { name: "hosted", include: ["tests/hosted/**/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "server",
          include: ["tests/server/**/*.test.ts"],
          globalSetup: "tests/server/setup.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "interop",
          // It needs the Python packages that `npm run test:interop` installs.
          include: process.env.INTEROP_PYTHON ? ["tests/interop/*.test.ts"] : [],
          globalSetup: "tests/server/setup.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "database",
          include: ["tests/database/**/*.test.ts"],
          globalSetup: "tests/database/setup.ts",
          fileParallelism: false,
        },
      },
    ],
  },
});
