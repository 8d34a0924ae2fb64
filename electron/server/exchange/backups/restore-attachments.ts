import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type Sqlite from 'better-sqlite3'
import { inheritAccess } from '../../../disk/access.ts'
import { removeSync } from '../../../disk/retry.mjs'
import type { MissingAttachments } from '../../../domain/backups/recovery.ts'
import { attachmentsFolder, fileIn, filesNamedBy, isIntact } from '../../platform/db/attachment-files.ts'
import { backupFolder } from '../../platform/db/backup-folder.ts'
import { databaseIdOf } from '../../platform/db/inspect.ts'
import { copyStoredFile, poolIn } from '../../platform/db/pool.ts'

const ATTACHMENTS = `
select a.sha256, coalesce(h.catalog_number, s.material_sample_id, d.diagnostico_id, r.code, p.name, l.number) as record, a.name
from attachments a left join hosts h on h.id = a.host_id left join samples s on s.id = a.sample_id
  left join diagnoses d on d.id = a.diagnosis_id left join shipments r on r.id = a.shipment_id
  left join runs p on p.id = a.run_id left join permits l on l.id = a.permit_id order by record, a.id`

/**
 * Gives the data folder each file that `file`, a copy of `backup`, names. Returns a line for each attachment that is
 * in no pool within reach: the records matter more, so that fails no restore.
 */
export function restoreAttachments(file: Sqlite.Database, dataDir: string, backup: string): string[] {
  const own = attachmentsFolder(dataDir)
  const folders = [dirname(backup), backupFolder(dataDir), backupFolder(dataDir, { folder: null })]
  const pools = folders.map((folder) => poolIn(folder, databaseIdOf(file)))
  const missing = new Set<string>()
  for (const sha256 of filesNamedBy(file))
    if (!isIntact(fileIn(own, sha256), sha256) && !pools.some((pool) => copyStoredFile(sha256, pool, own)))
      missing.add(sha256)
  if (missing.size === 0) return []
  return file
    .prepare<[], { sha256: string; record: string; name: string }>(ATTACHMENTS)
    .all()
    .flatMap(({ sha256, record, name }) => (missing.has(sha256) ? `${record}\t${name}` : []))
}

/** In the data folder, and not in the window: whoever restores need not own these records. */
export function listMissing(dataDir: string, lines: readonly string[]): MissingAttachments | null {
  const list = join(dataDir, 'anexos-ausentes.txt')
  removeSync(list)
  if (lines.length === 0) return null
  writeFileSync(list, `${lines.join('\n')}\n`, { mode: 0o600 })
  inheritAccess(list)
  return { count: lines.length, list }
}
