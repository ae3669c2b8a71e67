import { setFlagsFromString } from "node:v8";

// Node and the C library suit one large process, and Turnwise is four small ones. An operator's own settings win.

/**
 * What can only be set before a process starts. Beside the embedded database, as on a laptop, it gives up about a tenth
 * of its speed to save some 30 MB more in each process.
 */
export function leanEnvironment(isEmbedded: boolean): NodeJS.ProcessEnv {
  // glibc keeps what each thread has freed.
  const always = { MALLOC_ARENA_MAX: "1", ...process.env };
  if (!isEmbedded) return always;
  return {
    // glibc stops handing large blocks back once it has seen a few.
    MALLOC_MMAP_THRESHOLD_: String(128 << 10),
    ...always,
    // The young generation takes three times this, and by default 48 MB or more.
    NODE_OPTIONS: `--max-semi-space-size=4 ${process.env.NODE_OPTIONS ?? ""}`,
  };
}

/** To be called before any WebAssembly is loaded. */
export function stayLean(): void {
  // On a large machine V8 lets garbage grow to three times what is in use, so memory would rise with the work done.
  setFlagsFromString("--heap-growing-percent=40");
  // Optimising WebAssembly takes tens of megabytes, so it is kept for code that runs far more than a start does.
  setFlagsFromString("--wasm-tiering-budget=50000000");
}
