/* What a change set did, read back from its history. */
import { type Kysely, sql } from 'kysely'
import { fieldsOf } from '../../../domain/catalogue/entities.ts'
import { STRUCTURE } from '../../../domain/catalogue/structure.ts'
import type { Tally } from '../../../domain/changes/activity.ts'
import { RECORD_ENTITIES, type RecordEntity, type RowChange } from '../../../domain/changes/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { rowsWhere } from '../rows/look-up.ts'
import { TABLE_OF } from '../rows/rows.ts'
import { readValuesJson } from './history.ts'
import type { Writer } from './writer.ts'

/** From this many rows on, a change set is written or undone in a thread of its own. */
export const MANY_CHANGES = 500

/** The UUID of the writer's change set. Null while it has changed nothing. */
export async function changeSetUuid({ db, changeSet }: Writer): Promise<string | null> {
  const set = db
    .selectFrom('change_sets')
    .select('uuid')
    .where('id', '=', changeSet.id ?? 0)
  return (await set.executeTakeFirst())?.uuid ?? null
}

/** How many rows of each entity a change set created, changed or deleted. */
export async function tallyOf(db: Kysely<Tables>, setId: number): Promise<Tally[]> {
  const tallies = await db
    .selectFrom('history')
    .select(['entity', 'action', sql`count(distinct entity_id)`.as('rows')])
    .where('change_set_id', '=', setId)
    .groupBy(['entity', 'action'])
    .execute()
  return tallies.map((tally) => ({ ...tally, rows: Number(tally.rows) }))
}

export function eventsOf(db: Kysely<Tables>, setId: number) {
  return db
    .selectFrom('history')
    .select(['history.entity', 'entity_id', 'history.host_id', 'action', 'before', 'after'])
    .where('change_set_id', '=', setId)
    .where('history.entity', 'in', RECORD_ENTITIES)
    .orderBy('history.id')
}

type PastEvent = Awaited<ReturnType<ReturnType<typeof eventsOf>['executeTakeFirstOrThrow']>>

const LAB_CODES = {
  host: 'other_catalog_numbers',
  sample: 'other_sample_id',
  aliquot: 'other_material_entity',
}

/** The row's code, after the lab's own where it has one: "MZ-012 (BIONABIO-K7M2-000041)". */
export function rowLabel(entity: RecordEntity, row: Record<string, unknown>): string {
  const code = row.tested ?? row[STRUCTURE[entity].permanentId ?? '']
  const own = entity === 'diagnosis' ? row.patogeno_scientific_name : row[LAB_CODES[entity]]
  return String(own && code ? `${own} (${code})` : (own ?? code ?? ''))
}

/** People know a test by what was tested, so each gets the code of its tube or sample, as `tested`. */
export async function nameTested(
  db: Kysely<Tables>,
  tests: readonly Record<string, unknown>[],
): Promise<void> {
  async function codes(table: 'aliquots' | 'samples', link: string, code: string) {
    const rows = await rowsWhere(
      db,
      table,
      'id',
      tests.map((test) => Number(test[link]) || null),
      ['id', code],
    )
    return new Map<unknown, unknown>(rows.map((row) => [row.id, row[code]]))
  }
  const tubes = await codes('aliquots', 'aliquot_id', 'tube_id')
  const samples = await codes('samples', 'sample_id', 'material_sample_id')
  for (const test of tests) test.tested = tubes.get(test.aliquot_id) ?? samples.get(test.sample_id)
}

function catalogueValues(entity: RecordEntity, json: string | null) {
  const values = Object.entries(readValuesJson(json)).filter(
    ([name]) => name in fieldsOf(entity) && name !== 'animal_link',
  )
  return json === null ? null : Object.fromEntries(values.map(([name, value]) => [name, value ?? null]))
}

const LINK_NOTES: Record<string, string> = { link: 'Recaptura vinculada', unlink: 'Captura separada' }

function noteOf(event: PastEvent, host: Record<string, unknown> | undefined): string | undefined {
  if (event.before === null) return undefined
  const after = readValuesJson(event.after)
  if ('deleted_at' in after) return after.deleted_at ? 'Foi para a lixeira' : 'Saiu da lixeira'
  if ('host_id' in after) return `Passou para ${host ? rowLabel('host', host) : 'outro hospedeiro'}`
  if ('animal_link' in after) return LINK_NOTES[event.action] ?? 'Vínculo de recaptura alterado'
  return undefined
}

/** Events as a person reads them: each under its row's name, with the catalogue's fields alone. */
export async function presentEvents(db: Kysely<Tables>, events: readonly PastEvent[]): Promise<RowChange[]> {
  const rows = new Map<string, Record<string, unknown>>()
  for (const entity of RECORD_ENTITIES) {
    const ids =
      entity === 'host'
        ? events.map((event) => event.host_id)
        : events.filter((event) => event.entity === entity).map((event) => event.entity_id)
    const found = await rowsWhere(db, TABLE_OF[entity], 'id', ids)
    if (entity === 'diagnosis') await nameTested(db, found)
    for (const row of found) rows.set(`${entity} ${row.id}`, row)
  }
  return events.map((event) => {
    const entity = event.entity as RecordEntity
    const [before, after] = [catalogueValues(entity, event.before), catalogueValues(entity, event.after)]
    const row = rows.get(`${entity} ${event.entity_id}`) ?? { ...before, ...after }
    const note = noteOf(event, rows.get(`host ${event.host_id}`))
    return { entity, label: rowLabel(entity, row), before, after, ...(note && { note }) }
  })
}
