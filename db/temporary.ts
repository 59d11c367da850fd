// Files of participants' data that must not outlive the work that they are for.
import { rmSync } from 'node:fs';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Returns a function that removes the file or folder, and calls it if the process ends first. Only
 * until then is Ctrl-C caught, as a caught signal has to wait for any computation under way.
 */
export function temporary(path: string): () => void {
  function remove(): void {
    rmSync(path, { recursive: true, force: true });
    process.off('exit', remove);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  function interrupt(signal: NodeJS.Signals): void {
    remove();
    // Windows cannot send SIGHUP.
    process.kill(process.pid, signal === 'SIGHUP' ? 'SIGTERM' : signal);
  }
  process.on('exit', remove);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  return remove;
}
