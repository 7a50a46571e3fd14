import type { Pending } from "./storage.ts";

const isWindows = process.platform === "win32";
// Windows raises SIGHUP when the console is closed, and SIGBREAK for Ctrl+Break.
const SIGNALS: readonly NodeJS.Signals[] = ["SIGINT", "SIGHUP", isWindows ? "SIGBREAK" : "SIGTERM"];

const guarded = new Set<Pending>();
let exiting = false;
let signalled = false;
/** The event that has just lost a listener: a `once` handler is removed before it runs. */
let justHandled: string | symbol | undefined;

/** Whether the game's own exit or signal handlers are running, after which nothing else may. */
export function isStopping(): boolean {
  return exiting || signalled;
}

/**
 * Writes a save when the process ends. The listeners stay for as long as any save is open, because
 * removing one drops a signal that has arrived and not yet been handed out.
 */
export function guard(save: Pending): () => void {
  if (guarded.size === 0) {
    process.on("exit", onExit).on("removeListener", onRemoved);
    for (const signal of SIGNALS) listen(signal);
    if (!isWindows && !process.listeners("SIGXFSZ").includes(onFileTooLarge))
      process.on("SIGXFSZ", onFileTooLarge);
  }
  guarded.add(save);
  return () => {
    if (!guarded.delete(save) || guarded.size > 0) return;
    process.off("exit", onExit).off("removeListener", onRemoved);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
}

/**
 * Unless this signal is heard, a write past `ulimit -f` ends a Deno process. Heard, the write only fails.
 * The listener is never removed, because the signal may come after the save has been closed.
 */
function onFileTooLarge(): void {}

function listen(signal: NodeJS.Signals): void {
  if (!process.listeners(signal).includes(onSignal)) process.prependListener(signal, onSignal);
}

function onRemoved(event: string | symbol): void {
  if (!SIGNALS.includes(event as NodeJS.Signals)) return;
  justHandled = event;
  process.nextTick(() => (justHandled = undefined));
}

function onExit(): void {
  exiting = true;
  for (const save of guarded) save.writeNow();
}

function onSignal(signal: NodeJS.Signals): void {
  const wasHandled = justHandled === signal;
  signalled = true;
  setImmediate(() => {
    signalled = false;
    if (guarded.size > 0) listen(signal);
  });
  for (const save of guarded) save.writeNow();

  // Step aside, so that the other listeners, or the default action, decide as they would have.
  process.off(signal, onSignal);
  if (wasHandled || process.listenerCount(signal) > 0) return;
  // Windows cannot send SIGHUP or SIGBREAK. There, SIGTERM ends the process at once.
  process.kill(process.pid, isWindows ? "SIGTERM" : signal);
}
