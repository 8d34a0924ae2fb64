import type { Kysely } from 'kysely'
import {
  type ImportEntry,
  type ImportJob,
  importJobSchema,
  previewSchema,
  serverProgressSchema,
  undoResultSchema,
} from '../../../domain/imports/jobs.ts'
import { tallySchema } from '../../../domain/imports/outcomes.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Database } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { notFound } from '../../platform/http/errors.ts'
import { type JobRow, readJson } from '../../platform/jobs/jobs.ts'
import { findJob } from '../../platform/jobs/runner.ts'
import { IMPORT_JOBS } from './jobs.ts'

const undoCountsSchema = undoResultSchema.omit({ by: true }).partial({ at: true })

/** The history of imports is for their owners and, without the names, for administrators. */
export function visibleImports(db: Kysely<Tables>, actor: Actor) {
  const all = db.selectFrom('imports')
  return actor.is_staff ? all : all.where('imports.user_id', 'in', actor.ownerIds)
}

export function selectEntries(db: Kysely<Tables>, actor: Actor) {
  return visibleImports(db, actor)
    .innerJoin('users as author', 'author.id', 'imports.user_id')
    .leftJoin('users as undoer', 'undoer.id', 'imports.undone_by_id')
    .selectAll('imports')
    .select(['author.name as user_name', 'author.uuid as user_uuid', 'undoer.name as undoer_name'])
}

export type EntryRow = Awaited<ReturnType<ReturnType<typeof selectEntries>['executeTakeFirstOrThrow']>>

export function presentEntry(actor: Actor, row: EntryRow): ImportEntry {
  const isOwner = owns(actor, row.user_id)
  const shown = (name: string | null): string => (isOwner ? (name ?? '') : 'Oculto')
  const counts = readJson(undoCountsSchema, row.undo_counts)
  const last = counts && { ...counts, at: counts.at ?? row.undone_at ?? '', by: shown(row.undoer_name) }
  const undone = row.undone_at !== null
  return {
    id: row.job_id,
    file_name: row.file_name,
    user_name: shown(row.user_name),
    workstation: isOwner ? row.workstation : null,
    at: row.at,
    counts: tallySchema.parse(JSON.parse(row.counts)),
    can_undo: !undone && isOwner,
    undo: undone ? last : null,
    // An undo made before there were tombstones stored no `at`, and left nothing to bring back.
    can_redo: undone && counts?.at !== undefined && isOwner,
    redo: undone ? null : last,
  }
}

/** An import as someone may see it: its job while it lasts, and its entry in the history once committed. */
export interface Found {
  id: string
  job?: JobRow
  entry?: EntryRow
}

export function importNotFound(): Error {
  return notFound(
    'Importação não encontrada. Se ela ficou parada por mais de um dia, envie o arquivo de novo.',
  )
}

/** Until it is committed, an import is its author's alone. */
export async function requireImport(db: Database, actor: Actor, id: string): Promise<Found> {
  const job = await findJob(db, IMPORT_JOBS, id)
  const entry = await selectEntries(db.read, actor).where('job_id', '=', id).executeTakeFirst()
  // A job that says it was committed and has no entry belongs to data since replaced by a backup.
  const stale = job?.state === 'completed' || job?.state === 'undone'
  if (!entry && (job?.user_uuid !== actor.uuid || stale)) throw importNotFound()
  return { id, job, entry }
}

/** The entry decides: a process may die between the commit and the note of it in the job. */
export function presentJob(actor: Actor, { id, job, entry }: Found): ImportJob {
  const [atRest, leaving] = entry?.undone_at
    ? (['undone', 'redoing'] as const)
    : (['completed', 'undoing'] as const)
  const committed = job?.state === leaving ? leaving : atRest
  const state = entry ? committed : importJobSchema.shape.state.parse(job?.state ?? 'failed')
  const current = job?.state === state ? job : undefined
  return {
    id,
    file_name: entry?.file_name ?? job?.name ?? '',
    state,
    progress: readJson(serverProgressSchema, current?.progress),
    preview: readJson(previewSchema, job?.result),
    error: readJson(importJobSchema.shape.error, current?.error),
    entry: entry ? presentEntry(actor, entry) : null,
  }
}
