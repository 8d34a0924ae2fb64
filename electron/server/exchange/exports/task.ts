import type { Kysely } from 'kysely'
import { EXPORT_FORMATS } from '../../../domain/exports/formats.ts'
import { writeCsvZip } from '../../../sheets/write/csv.ts'
import { writeJson } from '../../../sheets/write/json.ts'
import { writeXlsx } from '../../../sheets/write/xlsx.ts'
import { ownerIdsOf } from '../../people/session/sessions.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { asApiError, forbidden } from '../../platform/http/errors.ts'
import { INTERRUPTED, type JobRow } from '../../platform/jobs/jobs.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { toUser } from '../../people/users/users.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { JobOutput } from './job-output.ts'
import { requestOf, requireRights } from './jobs.ts'
import { readPublication, requireMetadata } from './publication-settings.ts'
import { countRows, selectHosts } from './selection.ts'
import { type SheetSource, sheetTables } from './sheet-tables.ts'
import { IMPORT_LIMITS, type PartLimits, writeParts } from './write-parts.ts'

type Input = { job: JobRow; limits?: PartLimits } | 'template'

async function writeExport(
  env: TaskEnv,
  db: Kysely<Tables>,
  job: JobRow,
  output: JobOutput,
  limits: PartLimits,
): Promise<void> {
  const request = requestOf(job)
  const { format, includeRelations, allData, filters } = request
  // A job may run long after it was asked for, so it goes by the rights that the person has now.
  const account = await db
    .selectFrom('users')
    .selectAll()
    .where('uuid', '=', job.user_uuid)
    .executeTakeFirst()
  if (!account?.is_active) throw forbidden('A conta que pediu esta exportação foi desativada.')
  const user = toUser(account)
  requireRights(user, request)
  const ownerIds = await ownerIdsOf(db, user.id)
  const selected = await selectHosts(db, request, { dialect: env.db.dialect, ownerIds })
  const vocabularies = await loadVocabularies(db)
  if (EXPORT_FORMATS[format].standard) {
    const publication = await readPublication(db, user.uuid)
    requireMetadata(format, publication)
    const { writePublication } = await import('./write-publication.ts')
    return writePublication(output, { db, format, hosts: selected, publication, vocabularies })
  }

  const hosts = includeRelations ? selected : selected.map((host) => ({ ...host, aliquots: 0, diagnoses: 0 }))
  const total = countRows(hosts)
  let done = 0
  const source: SheetSource = {
    db,
    includeRelations,
    wholeDirectory: (allData || user.is_staff) && Object.keys(filters).length === 0,
    showsRemarksOf: (creatorId) => allData || user.is_staff || ownerIds.includes(creatorId),
    onRows: (count) => output.report((done += count) / total),
  }
  if (total === 0)
    output.notes.push('Nenhum registro foi encontrado, por isso o arquivo não traz hospedeiros nem amostras.')
  if (format === 'json') await output.add(writeJson(await sheetTables(source, hosts)))
  else {
    const write = format === 'csv' ? writeCsvZip : writeXlsx
    await writeParts(output, source, hosts, (tables) => write(tables, vocabularies), limits)
  }
}

/** Writes the import template, or a job's files from one snapshot of the data. A job that was stopped gives null. */
export default async function run(env: TaskEnv, input: Input) {
  if (input === 'template') {
    const { writeTemplate } = await import('../../../sheets/write/template.ts')
    return { template: new Uint8Array(await writeTemplate(await loadVocabularies(env.db.read))) }
  }
  const output = new JobOutput(env, input.job)
  try {
    await env.db.snapshot((db) => writeExport(env, db, input.job, output, input.limits ?? IMPORT_LIMITS))
    return { files: output.files, notes: output.notes }
  } catch (error) {
    if (asApiError(error)?.body.code === INTERRUPTED.code) return null
    throw error
  }
}
