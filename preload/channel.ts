import { z } from 'zod'
import type { Endpoint } from '../electron/domain/endpoint.ts'

/**
 * Who may call a channel.
 * - `public`: anyone, even at the lock screen. The handler's client sends no token unless the session is open.
 * - `user`: a signed-in person whose session is not locked.
 */
export type Access = 'public' | 'user'

export interface Channel<
  A extends Access = Access,
  Args extends z.ZodType = z.ZodType,
  Value = unknown,
  Progress = unknown,
> {
  access: A
  args: Args
  /** The call that it forwards. Without one, it has a handler of its own. */
  endpoint?: Endpoint
  /** Carries types only. */
  types?: { value: Value; progress: Progress }
}

function declare<A extends Access>(access: A) {
  return <Args extends z.ZodType>(args: Args) => ({
    returns: <Value = void, Progress = never>(): Channel<A, Args, Value, Progress> => ({ access, args }),
  })
}

export const userAction = declare('user')
export const publicAction = declare('public')
export const noArgs = z.void()

/** A file on this computer. Only the main process knows its path. */
export interface FileHandle {
  id: string
  name: string
  size: number
}
export const fileIdSchema = z.uuid()
