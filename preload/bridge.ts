import type { ErrorData } from '../electron/domain/app-error.ts'
import type { FileHandle } from './channel.ts'
import type { ArgsOf, ChannelName, ValueOf } from './contract.ts'
import type { Events } from './events.ts'

/** Electron strips a thrown error of its fields, so every reply is plain data. */
export type Result<T> = { ok: true; value: T } | { ok: false; error: ErrorData }

export interface CallInfo {
  /** Names the call in progress events and for `cancel`. */
  id?: number
  idempotencyKey?: string
}

export interface Bridge {
  invoke<N extends ChannelName>(name: N, args: ArgsOf<N>, info?: CallInfo): Promise<Result<ValueOf<N>>>
  cancel(id: number): void
  /** Returns the function that stops listening. */
  on<N extends keyof Events>(name: N, listener: (payload: Events[N]) => void): () => void
  registerDroppedFile(file: File): Promise<Result<FileHandle>>
}

declare global {
  interface Window {
    bionabio: Bridge
  }
}
