import type { Kysely } from 'kysely'
import { withoutPeopleInEvent } from '../../../domain/records/hidden-history.ts'
import { type HistoryEvent, historyEventSchema, type Subject } from '../../../domain/records/schemas.ts'
import type { CallTo, Routes } from '../../store/calls/routes.ts'
import { owns } from '../../store/visibility/actor.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { forbidden } from '../../platform/http/errors.ts'
import { findSubject, type Found } from '../../store/visibility/find.ts'

const TRACKING = ['id', 'import_id'] as const

interface Part {
  entity: string
  id: number
  name: string | null
  import_id: number | null
}

async function partsOf(db: Kysely<Tables>, { host, sample }: Found): Promise<Part[]> {
  const parts: Part[] = [{ ...host, entity: 'host', name: null }]
  if (!sample) return parts
  const aliquots = await db
    .selectFrom('aliquots')
    .select([...TRACKING, 'material_entity'])
    .where('sample_id', '=', sample.id)
    .execute()
  const diagnoses = await db
    .selectFrom('diagnoses')
    .select([...TRACKING, 'diagnostico_id'])
    .where('sample_id', '=', sample.id)
    .execute()
  return [
    ...parts,
    { ...sample, entity: 'sample', name: null },
    ...aliquots.map((row) => ({ ...row, entity: 'aliquot', name: `#${row.material_entity}` })),
    ...diagnoses.map((row) => ({ ...row, entity: 'diagnosis', name: row.diagnostico_id })),
  ]
}

/** An import is one event, so the rows that it created have none of their own: they carry its id. */
async function creationsByImport(db: Kysely<Tables>, parts: Part[]): Promise<HistoryEvent[]> {
  const ids = [...new Set(parts.flatMap(({ import_id }) => import_id ?? []))]
  if (ids.length === 0) return []
  const imports = await db
    .selectFrom('imports')
    .innerJoin('users', 'users.id', 'imports.user_id')
    .select(['imports.id as import_id', 'imports.at', 'imports.workstation', 'users.name as user'])
    .where('imports.id', 'in', ids)
    .execute()
  return parts.flatMap(({ entity, name, import_id }) => {
    const run = imports.find((each) => each.import_id === import_id)
    return run ? { ...run, entity, name, action: 'create', before: {}, after: {} } : []
  })
}

function valuesIn(json: string | null): HistoryEvent['before'] {
  return historyEventSchema.shape.before.parse(JSON.parse(json ?? '{}'))
}

/** Newest first: the host's own events, and those of this sample and of what hangs from it. */
async function readHistory(db: Kysely<Tables>, found: Found): Promise<HistoryEvent[]> {
  const parts = await partsOf(db, found)
  const rows = await db
    .selectFrom('history as h')
    .leftJoin('users as u', 'u.id', 'h.user_id')
    .select(['h.at', 'h.entity', 'h.entity_id', 'h.action', 'u.name as user', 'h.workstation', 'h.import_id'])
    .select(['h.before', 'h.after'])
    .where('h.host_id', '=', found.host.id)
    .where((eb) => eb.or([eb('h.sample_id', 'is', null), eb('h.sample_id', '=', found.sample?.id ?? 0)]))
    .orderBy('h.id')
    .execute()

  const names = new Map(parts.map((part) => [`${part.entity} ${part.id}`, part.name]))
  const stored = rows.map((row) => ({ ...row, before: valuesIn(row.before), after: valuesIn(row.after) }))
  for (const { entity, entity_id, action, before, after } of stored) {
    const file = entity === 'attachment' && (after.name ?? before.name)
    if (typeof file === 'string') names.set(`${entity} ${entity_id}`, file)
    const name = entity === 'aliquot' ? `#${String(before.material_entity)}` : before.diagnostico_id
    if (action === 'delete' && typeof name === 'string') names.set(`${entity} ${entity_id}`, name)
  }
  const events = stored.map(({ entity_id, ...event }) => ({
    ...event,
    name: names.get(`${event.entity} ${entity_id}`) ?? null,
  }))
  return [...(await creationsByImport(db, parts)), ...events]
    .sort((a, b) => a.at.localeCompare(b.at))
    .reverse()
}

function historyOf(kind: Subject['kind']) {
  return async ({ ctx, actor, params }: CallTo<'records.hostHistory'>) => {
    const found = await findSubject(ctx.db.read, { kind, id: params.id })
    const isOwner = owns(actor, found.host.owner_id)
    if (!actor.is_staff && !isOwner)
      throw forbidden('O histórico é visível apenas ao responsável pelo registro e aos administradores.')
    const events = await readHistory(ctx.db.read, found)
    return {
      results: isOwner
        ? events
        : events.filter(({ entity }) => entity !== 'attachment').map(withoutPeopleInEvent),
    }
  }
}

export const historyRoutes = {
  'records.history': historyOf('sample'),

  'records.hostHistory': historyOf('host'),
} satisfies Routes
