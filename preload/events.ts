import type { AppState } from './app-state.ts'

/** What the main process announces. A feature adds its own by augmenting this interface. */
export interface Events {
  'app.state': AppState
  'app.navigate': string
  'call.progress': { id: number; progress: unknown }
}
