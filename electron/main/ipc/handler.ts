import type { z } from 'zod'
import type { Channel } from '../../../preload/channel.ts'
import type { Api } from '../../client/api.ts'
import type { SessionUser } from '../../domain/session/user.ts'
import type { Desktop } from '../desktop.ts'
import type { Files } from '../files.ts'

export interface CallContext<User extends SessionUser | null = SessionUser, Progress = never> {
  /** Bound to this call: its person, its cancellation and its idempotency key. */
  api: Api
  user: User
  /** Aborted when the window cancels the call, or when the person who made it leaves. */
  signal: AbortSignal
  progress(progress: Progress): void
  /** Whether the server offers an extra. */
  can(capability: string): boolean
  files: Files
  desktop: Desktop
}

type TypesOf<C extends Channel> = NonNullable<C['types']>

/** One function for each channel. It throws an `AppError` to refuse. */
export type Handlers<Channels extends Record<string, Channel>> = {
  [N in keyof Channels]: (
    args: z.output<Channels[N]['args']>,
    context: CallContext<
      Channels[N]['access'] extends 'user' ? SessionUser : SessionUser | null,
      TypesOf<Channels[N]>['progress']
    >,
  ) => TypesOf<Channels[N]>['value'] | Promise<TypesOf<Channels[N]>['value']>
}
