import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { utilityProcess, type UtilityProcess } from 'electron'
import { workerEntry } from '../paths.ts'

let early: UtilityProcess | undefined

function fork(): UtilityProcess {
  return utilityProcess.fork(workerEntry('server-process'), [], {
    serviceName: 'BIONABIO server',
    env: process.env,
  })
}

/** Only a guess, made before the settings' own code is loaded. */
function lastUsedEmbedded(dataFolder: string): boolean {
  try {
    return /"mode":\s*"(local|example)"/.test(readFileSync(join(dataFolder, 'settings.json'), 'utf8'))
  } catch {
    return false
  }
}

/** A launch waits longest for the server, so its process is started first. It opens nothing until it is told to. */
export function forkEarly(dataFolder: string): void {
  if (lastUsedEmbedded(dataFolder)) early = fork()
}

export function serverProcess(): UtilityProcess {
  const child = early ?? fork()
  early = undefined
  return child
}

/** Call it before control returns to the event loop: until then, nothing can have missed the process's end. */
export function endUnusedFork(): void {
  const child = early
  early = undefined
  child?.once('spawn', () => child.kill())
}
