import type { Context } from '../context.ts'
import type { Route } from './route.ts'

export interface Feature {
  routes: readonly Route[]
  /** Names listed by `GET /api/ext/capabilities/`, by which the client shows or hides its extras. */
  capabilities?: readonly string[]
  /** Runs before the server listens, so it must be quick. Timers stop on `ctx.closing`. */
  start?(ctx: Context): Promise<void>
}
