import { AppError, generalError } from '../../electron/domain/app-error.ts'
import type { Result } from '../../preload/bridge.ts'
import type { FileHandle } from '../../preload/channel.ts'
import type { ArgsOf, ChannelName, ProgressOf, ValueOf } from '../../preload/contract.ts'
import { appState, onAppState } from './app-state.ts'

export interface CallOptions<Progress = never> {
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
  /** Send the same key when repeating a write, and the server applies it once. */
  idempotencyKey?: string
}

type CallArguments<N extends ChannelName> =
  undefined extends ArgsOf<N>
    ? [args?: ArgsOf<N>, options?: CallOptions<ProgressOf<N>>]
    : [args: ArgsOf<N>, options?: CallOptions<ProgressOf<N>>]

// Starts from the clock so that a reloaded page does not reuse the id of a call that is still running.
let lastId = Date.now() * 1000

function unwrap<T>(result: Result<T>): T {
  if (result.ok) return result.value
  throw new AppError(result.error.code, result.error.message, result.error)
}

export function untilUnlocked(): Promise<void> {
  return new Promise((resolve) => {
    const stop = onAppState(({ session }) => {
      if (session.locked || !session.user) return
      stop()
      resolve()
    })
  })
}

/**
 * Calls a channel, and rejects with an `AppError`. A call refused by the lock waits for the same
 * person to unlock, so that a page behind the lock screen carries on as if nothing had happened.
 */
export async function call<N extends ChannelName>(
  name: N,
  ...[args, options = {}]: CallArguments<N>
): Promise<ValueOf<N>> {
  const { signal, onProgress, idempotencyKey } = options
  const id = ++lastId
  const cancel = () => window.bionabio.cancel(id)
  const stopProgress =
    onProgress &&
    window.bionabio.on('call.progress', (event) => {
      if (event.id === id) onProgress(event.progress as ProgressOf<N>)
    })
  signal?.addEventListener('abort', cancel)
  try {
    for (;;) {
      if (signal?.aborted) throw generalError('CANCELLED')
      const result = await window.bionabio.invoke(name, args as ArgsOf<N>, { id, idempotencyKey })
      if (result.ok || result.error.code !== 'LOCKED' || !appState().session.locked) return unwrap(result)
      await untilUnlocked()
    }
  } finally {
    stopProgress?.()
    signal?.removeEventListener('abort', cancel)
  }
}

/** The handle of a file dropped on the window. */
export async function droppedFile(file: File): Promise<FileHandle> {
  return unwrap(await window.bionabio.registerDroppedFile(file))
}
