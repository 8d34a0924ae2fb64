import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** As if an administrator had answered already, so that the question does not sit above every screen of a journey. */
export function declineSecondDisk(dataDir: string) {
  mkdirSync(dataDir, { recursive: true })
  const state = { version: 1, folder: null, keep: 14, second_disk_declined: true, failure: null }
  writeFileSync(join(dataDir, 'backups.json'), JSON.stringify(state))
}
