import { join } from 'node:path'
import { app } from 'electron'

export function builtFile(...parts: string[]): string {
  return join(app.getAppPath(), 'out', ...parts)
}

/** The bundle of `electron/workers/<name>.ts`. */
export function workerEntry(name: string): string {
  return builtFile('main', `${name}.js`)
}

export function resourceFile(...parts: string[]): string {
  return join(app.getAppPath(), 'resources', ...parts)
}
