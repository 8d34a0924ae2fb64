// Loaded before Electron's install script, which prints a failed request's stack and leaves out its cause.
import { subscribe } from 'node:diagnostics_channel'
import { reasonOf } from './process.mjs'

subscribe('undici:request:error', (message) => {
  const { request, error } = /** @type {{ request: { origin: string }, error: unknown }} */ (message)
  console.error(`${request.origin}: ${reasonOf(error)}`)
})
