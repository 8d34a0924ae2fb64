import type { Kysely } from 'kysely'
import { z } from 'zod'
import { fieldsOf, type LooseValues, withoutPeople } from '../../../domain/catalogue/entities.ts'
import { STARTER_SOURCE } from '../../../domain/checklists/schemas.ts'
import { fold } from '../../../domain/text.ts'
import { type Table, tableOfRows } from '../../../sheets/write/table.ts'
import type { Tables } from '../../platform/db/tables.ts'
import {
  decodeRows,
  distinctValues,
  filledFields,
  inBatches,
  readRows,
  RECORD_ENTITIES,
  type RecordEntity,
} from './read-rows.ts'
import { eventTables } from './event-table.ts'
import { poolTables } from './pool-tables.ts'
import type { SelectedHost } from './selection.ts'
import { shipmentTables } from './shipment-tables.ts'

export interface SheetSource {
  db: Kysely<Tables>
  includeRelations: boolean
  /** Every institution, laboratory and added pathogen, where otherwise it is only what the records name. */
  wholeDirectory: boolean
  /** Whether the notes and extra values of an institution or a pathogen go out, by who created it. */
  showsRemarksOf(creatorId: number): boolean
  onRows(count: number): Promise<void>
}

const extrasSchema = z.record(z.string(), z.unknown())

const ROWS_UNDER: Record<RecordEntity, (host: SelectedHost) => number> = {
  host: () => 1,
  sample: (host) => host.sampleIds.length,
  aliquot: (host) => host.aliquots,
  diagnosis: (host) => host.diagnoses,
}

async function collect(
  batches: AsyncIterable<string[]>,
  keysOf: (value: string) => string[],
): Promise<Set<string>> {
  const keys = new Set<string>()
  for await (const values of batches) for (const key of values.flatMap(keysOf)) keys.add(key)
  return keys
}

async function recordTable(
  source: SheetSource,
  entity: RecordEntity,
  hosts: readonly SelectedHost[],
): Promise<Table> {
  const filled = await filledFields(source.db, entity, hosts)
  async function* batches(): AsyncGenerator<LooseValues[]> {
    for (const batch of inBatches(hosts)) {
      const rows = await readRows(source.db, entity, batch, filled)
      await source.onRows(rows.length)
      yield rows
    }
  }
  const extraNames = await collect(
    distinctValues(source.db, entity, 'extras', filled.includes('extras') ? hosts : []),
    (json) => Object.keys(extrasSchema.parse(JSON.parse(json))),
  )
  return {
    entity,
    rowCount: hosts.reduce((sum, host) => sum + ROWS_UNDER[entity](host), 0),
    extraNames: [...extraNames].sort(),
    blankFields: new Set(Object.keys(fieldsOf(entity)).filter((name) => !filled.includes(name))),
    batches: batches(),
  }
}

async function directoryTables(
  { db, wholeDirectory, showsRemarksOf }: SheetSource,
  hosts: readonly SelectedHost[],
) {
  const named = (entity: RecordEntity, column: string) =>
    collect(distinctValues(db, entity, column, hosts), (name) => [fold(name)])
  const [hosting, tested] = [
    await named('host', 'institution_code'),
    await named('diagnosis', 'patogeno_scientific_name'),
  ]
  const institutions = await db.selectFrom('institutions').selectAll().orderBy('name_key').execute()
  const pathogens = await db
    .selectFrom('pathogens')
    .select(['id', 'name_key', 'source', 'version', 'parent_name'])
    .execute()
  const parents = new Map(pathogens.map(({ name_key, parent_name }) => [name_key, fold(parent_name ?? '')]))
  // A set's loop also visits what is added during it, so this climbs to the top.
  const groups = new Set(tested)
  for (const key of groups) groups.add(parents.get(key) ?? '')
  const pathogenIds = pathogens
    .filter((row) => {
      if (tested.has(row.name_key) || (wholeDirectory && row.source === null)) return true
      // Every installation has the starter list's groups, as long as nobody changed them.
      return groups.has(row.name_key) && (row.source !== STARTER_SOURCE || row.version > 1)
    })
    .map(({ id }) => id)
  const rows = {
    institution: institutions.filter((row) => wholeDirectory || hosting.has(row.name_key)),
    pathogen: await db
      .selectFrom('pathogens')
      .selectAll()
      .where('id', 'in', [0, ...pathogenIds])
      .orderBy('name_key')
      .execute(),
    // A member may import no laboratory, so a member's own export would not import again with them.
    laboratory: wholeDirectory
      ? await db.selectFrom('laboratories').selectAll().orderBy('name_key').execute()
      : [],
  }
  return (entity: keyof typeof rows): Table =>
    tableOfRows(
      entity,
      decodeRows(entity, rows[entity]).map((row) =>
        showsRemarksOf(Number(row.created_by_id)) ? row : withoutPeople(entity, row),
      ),
    )
}

async function allTables(source: SheetSource, hosts: readonly SelectedHost[]): Promise<Table[]> {
  const records: Table[] = []
  for (const entity of source.includeRelations ? RECORD_ENTITIES : RECORD_ENTITIES.slice(0, 2))
    records.push(await recordTable(source, entity, hosts))
  if (!source.includeRelations) return records
  const directory = await directoryTables(source, hosts)
  return [
    directory('institution'),
    ...records,
    directory('pathogen'),
    directory('laboratory'),
    ...(await eventTables(source.db, hosts)),
    ...(await shipmentTables(source.db, hosts)),
    ...(await poolTables(source.db, hosts)),
  ]
}

/** The sheets of one file that holds these hosts. It refers to nothing outside itself, so it imports alone. */
export async function sheetTables(source: SheetSource, hosts: readonly SelectedHost[]): Promise<Table[]> {
  const last = await source.db
    .selectFrom('change_sets')
    .select('uuid')
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst()
  return (await allTables(source, hosts)).map((table) => ({ ...table, stamp: last?.uuid }))
}
