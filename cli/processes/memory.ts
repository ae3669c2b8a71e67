import { setFlagsFromString } from "node:v8";

// Node and the C library suit one large process, and Turnwise is four small ones. An operator's own settings win.

/** By default each process grows a young generation of 48 MB or more. It is three times this. */
const SEMI_SPACE_MB = 4;

/** What can only be set before a process starts. */
export function leanStart(): { execArgv: string[]; env: NodeJS.ProcessEnv } {
  const isSized = /max.semi.space.size/.test(process.env.NODE_OPTIONS ?? "");
  return {
    execArgv: [...(isSized ? [] : [`--max-semi-space-size=${SEMI_SPACE_MB}`]), ...process.execArgv],
    // glibc keeps what each thread has freed, and stops handing large blocks back once it has seen a few.
    env: { MALLOC_ARENA_MAX: "1", MALLOC_MMAP_THRESHOLD_: String(128 << 10), ...process.env },
  };
}

/** To be called before any WebAssembly is loaded. */
export function stayLean(): void {
  // On a large machine V8 lets garbage grow to three times what is in use, so memory would rise with the work done.
  setFlagsFromString("--heap-growing-percent=40");
  // Optimising WebAssembly takes tens of megabytes, so it is kept for code that runs far more than a start does.
  setFlagsFromString("--wasm-tiering-budget=50000000");
}
