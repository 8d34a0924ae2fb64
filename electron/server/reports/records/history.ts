import type { Kysely } from 'kysely'
import { splitSampleId } from '../../../domain/catalogue/codes.ts'
import { withoutPeopleInEvent } from '../../../domain/records/hidden-history.ts'
import { type HistoryEvent, historyEventSchema, type Subject } from '../../../domain/records/schemas.ts'
import type { CallTo, Routes } from '../../store/calls/routes.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { forbidden } from '../../platform/http/errors.ts'
import { listOf } from '../../store/rows/look-up.ts'
import type { Stored } from '../../store/rows/rows.ts'
import { findSubject } from '../../store/visibility/find.ts'

const TRACKING = ['id', 'import_id'] as const

interface Part {
  entity: string
  id: number
  name: string | null
  sample_id: number | null
  import_id: number | null
}

/** An event, with the sample that it happened under. */
type SampleEvent = HistoryEvent & Pick<Part, 'sample_id'>

type Host = Stored<'host'>
type Sample = Pick<Part, 'id' | 'import_id'>

async function partsOf(db: Kysely<Tables>, host: Host, samples: Sample[]): Promise<Part[]> {
  const parts: Part[] = [{ ...host, entity: 'host', name: null, sample_id: null }]
  if (samples.length === 0) return parts
  const ids = listOf(
    db,
    samples.map(({ id }) => id),
  )
  const aliquots = await db
    .selectFrom('aliquots')
    .select([...TRACKING, 'sample_id', 'material_entity'])
    .where('sample_id', 'in', ids)
    .execute()
  const diagnoses = await db
    .selectFrom('diagnoses')
    .select([...TRACKING, 'sample_id', 'diagnostico_id'])
    .where('sample_id', 'in', ids)
    .execute()
  return [
    ...parts,
    ...samples.map((row) => ({ ...row, entity: 'sample', name: null, sample_id: row.id })),
    ...aliquots.map((row) => ({ ...row, entity: 'aliquot', name: `#${row.material_entity}` })),
    ...diagnoses.map((row) => ({ ...row, entity: 'diagnosis', name: row.diagnostico_id })),
  ]
}

/** An import is one event, so the rows that it created have none of their own: they carry its id. */
async function creationsByImport(db: Kysely<Tables>, parts: Part[]): Promise<SampleEvent[]> {
  const ids = [...new Set(parts.flatMap(({ import_id }) => import_id ?? []))]
  if (ids.length === 0) return []
  const imports = await db
    .selectFrom('imports')
    .innerJoin('users', 'users.id', 'imports.user_id')
    .select(['imports.id as import_id', 'imports.at', 'imports.workstation', 'users.name as user'])
    .where('imports.id', 'in', ids)
    .execute()
  return parts.flatMap(({ entity, name, sample_id, import_id }) => {
    const run = imports.find((each) => each.import_id === import_id)
    return run ? { ...run, entity, name, sample_id, action: 'create', before: {}, after: {} } : []
  })
}

function valuesIn(json: string | null): HistoryEvent['before'] {
  return historyEventSchema.shape.before.parse(JSON.parse(json ?? '{}'))
}

/** An event is filed under the host of its day, and a sample may have been moved since. */
async function formerHostsOf(db: Kysely<Tables>, sampleIds: number[]): Promise<number[]> {
  const events = await db
    .selectFrom('history')
    .select('before')
    .where('entity', '=', 'sample')
    .where('entity_id', 'in', listOf(db, sampleIds))
    .execute()
  return events.map(({ before }) => valuesIn(before).host_id).filter((id) => typeof id === 'number')
}

/** Newest first: the host's own events, and those of these samples and of what hangs from them. */
async function readHistory(db: Kysely<Tables>, host: Host, samples: Sample[]): Promise<SampleEvent[]> {
  const parts = await partsOf(db, host, samples)
  const sampleIds = [0, ...samples.map(({ id }) => id)]
  const hostIds = [host.id, ...(await formerHostsOf(db, sampleIds))]
  const rows = await db
    .selectFrom('history as h')
    .leftJoin('users as u', 'u.id', 'h.user_id')
    .leftJoin('change_sets as s', 's.id', 'h.change_set_id')
    .select(['h.at', 'h.entity', 'h.entity_id', 'h.action', 'u.name as user', 'h.workstation', 'h.import_id'])
    .select(['h.before', 'h.after', 'h.sample_id', 's.reason'])
    .where('h.host_id', 'in', hostIds)
    .where('h.entity', '<>', 'tube_event')
    .where((eb) =>
      eb.or([
        eb('h.sample_id', 'is', null).and('h.host_id', '=', host.id),
        eb('h.sample_id', 'in', listOf(db, sampleIds)),
      ]),
    )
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

function mayRead(actor: Actor, host: Host): boolean {
  return actor.is_staff || owns(actor, host.owner_id)
}

function asSeenBy(actor: Actor, host: Host, found: SampleEvent[]): HistoryEvent[] {
  const events = found.map(({ sample_id: _, ...event }) => event)
  if (owns(actor, host.owner_id)) return events
  return events.filter(({ entity }) => entity !== 'attachment').map(withoutPeopleInEvent)
}

/** Of a host and all its samples, those in the bin too, so each event says which. Null for those who may not read it. */
export async function historyOfCapture(
  db: Kysely<Tables>,
  actor: Actor,
  host: Host,
): Promise<HistoryEvent[] | null> {
  if (!mayRead(actor, host)) return null
  const samples = await db
    .selectFrom('samples')
    .select([...TRACKING, 'material_sample_id'])
    .where('host_id', '=', host.id)
    .where('is_draft', '=', 0)
    .execute()
  const names = new Map(
    samples.map(({ id, material_sample_id: code }) => [id, splitSampleId(code ?? '')?.serial ?? code]),
  )
  const events = (await readHistory(db, host, samples)).map((event) => {
    if (event.sample_id === null) return event
    const sample = String(names.get(event.sample_id))
    return {
      ...event,
      name: event.entity === 'sample' ? sample : `${event.name ?? ''} (Amostra ${sample})`.trim(),
    }
  })
  return asSeenBy(actor, host, events)
}

function historyOf(kind: Subject['kind']) {
  return async ({ ctx, actor, params }: CallTo<'records.hostHistory'>) => {
    const { host, sample } = await findSubject(ctx.db.read, { kind, id: params.id })
    if (!mayRead(actor, host))
      throw forbidden('O histórico é visível apenas ao responsável pelo registro e aos administradores.')
    return { results: asSeenBy(actor, host, await readHistory(ctx.db.read, host, sample ? [sample] : [])) }
  }
}

export const historyRoutes = {
  'records.history': historyOf('sample'),

  'records.hostHistory': historyOf('host'),
} satisfies Routes
