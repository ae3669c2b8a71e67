// From Linux's /proc.
import { readFileSync } from "node:fs";
import { sum } from "d3-array";

const TICKS_A_SECOND = 100;

/** Empty if the process has ended. */
function read(pid: number | undefined, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

export function childPids(parent: number | undefined): number[] {
  return (read(parent, `task/${parent}/children`).match(/\d+/g) ?? []).map(Number);
}

/** Those that are Turnwise's processes. */
export function childrenOf(parent: number | undefined) {
  return childPids(parent).flatMap((pid) => {
    const command = read(pid, "cmdline");
    const name = command.startsWith("next-server") ? "web" : command.match(/(database|worker|web)\.js/)?.[1];
    return name ? [{ pid, name }] : [];
  });
}

/** Seconds of processor time that a process and its children, living or ended, have used. */
export function cpuSeconds(pid: number | undefined): number {
  const ticks = read(pid, "stat").split(") ").at(-1)?.split(" ").slice(11, 15) ?? [];
  return sum(ticks, Number) / TICKS_A_SECOND + sum(childPids(pid), cpuSeconds);
}
