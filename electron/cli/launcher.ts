/* On Windows the command has no console, and borrows that of its launcher, build/setup/console.mjs. */
import type { Answer } from './hidden-input.mjs'

export type ToLauncher = { prompt: string } | { cancellable: boolean }
export type FromLauncher = Answer | { interrupted: true }

export const HAS_LAUNCHER = Boolean(process.env.BIONABIO_LAUNCHER && process.send)

/** Whether a person sees standard error as it is written. */
export const ON_TERMINAL = HAS_LAUNCHER ? process.env.BIONABIO_LAUNCHER === 'terminal' : process.stderr.isTTY

const stops = new Set<() => void>()
let answer: ((answer: Answer) => void) | undefined

if (HAS_LAUNCHER) {
  process.on('message', (message: FromLauncher) => {
    if ('interrupted' in message) for (const stop of stops) stop()
    else answer?.(message)
  })
  // Only a question keeps the command waiting for its launcher.
  process.channel?.unref()
}

function send(message: ToLauncher): void {
  if (HAS_LAUNCHER && process.connected) process.send?.(message)
}

export async function askLauncher(prompt: string): Promise<Answer> {
  process.channel?.ref()
  send({ prompt })
  return new Promise<Answer>((resolve) => (answer = resolve)).finally(() => process.channel?.unref())
}

/** While anyone listens, Ctrl+C calls them instead of killing the command. Returns a function that stops listening. */
export function hearLauncher(stop: () => void): () => void {
  stops.add(stop)
  send({ cancellable: true })
  return () => {
    stops.delete(stop)
    send({ cancellable: stops.size > 0 })
  }
}
