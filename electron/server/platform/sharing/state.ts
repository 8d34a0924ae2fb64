import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { DEFAULT_SHARING_PORT } from '../../../domain/sharing/announcement.ts'
import { moveIntoPlace } from '../db/backup-folder.ts'
import { type DatabaseLocation, errorCode } from '../db/store.ts'

export const sharingStateSchema = z.object({
  enabled: z.boolean(),
  port: z.int().min(1).max(65_535),
  /** While it is set nothing is shared and no record changes, so that two computers never answer for one lab. */
  moved_at: z.string().nullable(),
})

export type SharingState = z.infer<typeof sharingStateSchema>

export const NEVER_SHARED: SharingState = { enabled: false, port: DEFAULT_SHARING_PORT, moved_at: null }

/** Beside the database, not in it: restoring a backup on some laptop must not put the lab on that network. */
function stateFile(dataDir: string): string {
  return join(dataDir, 'sharing.json')
}

/** A file that cannot be read just now, as under an antivirus, leaves what was `known`. */
export function readSharingState(dataDir: string, known = NEVER_SHARED): SharingState {
  try {
    return sharingStateSchema.parse(JSON.parse(readFileSync(stateFile(dataDir), 'utf8')))
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? NEVER_SHARED : known
  }
}

/** Read anew each time, so that it holds at once in every thread and process that has the database open. */
export function hasMoved(location: DatabaseLocation): boolean {
  return 'dataDir' in location && readSharingState(location.dataDir).moved_at !== null
}

export function writeSharingState(dataDir: string, state: SharingState): void {
  const partial = `${stateFile(dataDir)}.partial`
  writeFileSync(partial, JSON.stringify(state, null, 2))
  moveIntoPlace(partial, stateFile(dataDir))
}
