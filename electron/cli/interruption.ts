import { hearLauncher } from './launcher.ts'

/**
 * Calls `stop` when the command is asked to end. One request can arrive twice, since Ctrl+C and systemd signal the
 * launcher too and it passes its signal on, so a repeat must not kill the process. Returns a function that stops listening.
 */
export function onInterruption(stop: () => void): () => void {
  const signals = ['SIGINT', 'SIGTERM'] as const
  for (const name of signals) process.on(name, stop)
  const stopHearing = hearLauncher(stop)
  return () => {
    for (const name of signals) process.off(name, stop)
    stopHearing()
  }
}
