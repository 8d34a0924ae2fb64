import { z } from 'zod'
import { overruleSchema, type ReadRun } from '../../../domain/runs/calls.ts'
import { holdsSubject, type Well, wellSchema } from '../../../domain/runs/layout.ts'
import { type Run, storedReadingsSchema } from '../../../domain/runs/schemas.ts'
import { ApiError, conflict, forbidden, notFound } from '../../platform/http/errors.ts'
import type { Row } from '../../store/rows/rows.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { visibleRuns } from '../../store/visibility/runs.ts'
import { readRules } from './assays.ts'
import { presentSubject, readSubjects } from './subjects.ts'

export type RunRow = Row<'run'>

export function runNotFound(): Error {
  return notFound('Corrida não encontrada.')
}

export function findRun(db: Db, actor: Actor, uuid: string): Promise<RunRow | undefined> {
  return visibleRuns(db, actor).selectAll().where('uuid', '=', uuid).executeTakeFirst()
}

/** A run that the person may still change. With `version`, it must be as they saw it. */
export async function requireOpenRun(db: Db, actor: Actor, uuid: string, version?: number): Promise<RunRow> {
  const row = await findRun(db, actor, uuid)
  if (!row) throw runNotFound()
  if (!owns(actor, row.created_by_id ?? 0)) throw forbidden('Esta corrida é de outro grupo de trabalho.')
  if (row.released_at)
    throw conflict(
      'Esta corrida já foi liberada. Para alterá-la, desfaça a liberação em Atividade.',
      'released',
    )
  if (version !== undefined && version !== row.version)
    throw new ApiError(409, {
      detail: 'Alguém alterou esta corrida depois que você a abriu. Confira como ela está agora.',
      code: 'stale_version',
    })
  return row
}

export function readWells(json: string): Well[] {
  return z.array(wellSchema).parse(JSON.parse(json))
}

/** Until it is read, a run follows its assay; from then on it keeps the rules that it had. */
export async function contentOf(db: Db, row: RunRow) {
  const assay = row.readings
    ? undefined
    : await db.selectFrom('assays').select('rules').where('uuid', '=', row.assay_uuid).executeTakeFirst()
  const { files, values } = row.readings
    ? storedReadingsSchema.parse(JSON.parse(row.readings))
    : { files: [], values: [] }
  return {
    rules: readRules(assay?.rules ?? row.rules),
    wells: readWells(row.wells),
    readings: values,
    overrules: z.array(overruleSchema).parse(JSON.parse(row.overrules ?? '[]')),
    files,
  } satisfies ReadRun & { files: unknown }
}

export function stateOf({
  released_at,
  readings,
}: {
  released_at: unknown
  readings: unknown
}): Run['state'] {
  return released_at ? 'released' : readings ? 'read' : 'planned'
}

export async function presentRun(db: Db, actor: Actor, row: RunRow): Promise<Run> {
  const { files, ...content } = await contentOf(db, row)
  const subjects = await readSubjects(db, actor, content.wells.filter(holdsSubject))
  // A transfer gives the run to someone who did not plan it.
  const made = await db
    .selectFrom('history')
    .select('user_id')
    .where((eb) => eb.and({ entity: 'run', entity_id: row.id, action: 'create' }))
    .executeTakeFirst()
  const planner = made?.user_id ?? row.created_by_id
  const people = await db
    .selectFrom('users')
    .select(['id', 'uuid', 'name'])
    .where((eb) => eb('id', '=', planner ?? 0).or('uuid', '=', row.released_by ?? ''))
    .execute()
  const { uuid, version, name, format, amount, notes, event_date, created_at, released_at } = row
  return {
    ...{ uuid, version, name, format, amount, notes, event_date, created_at, released_at },
    ...content,
    state: stateOf(row),
    assay: row.assay_uuid,
    subjects: [...subjects.values()].map(presentSubject),
    files: files.map((file) => file.name),
    created_by: people.find(({ id }) => id === planner)?.name ?? null,
    released_by: people.find((person) => person.uuid === row.released_by)?.name ?? null,
    can_change: owns(actor, row.created_by_id ?? 0),
  }
}
