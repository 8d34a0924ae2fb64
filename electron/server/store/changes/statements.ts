/* The only statements that write the tables of records. Many rows share one. */
import { sql } from 'kysely'
import { type Columns, shortened } from '../../platform/db/columns.ts'
import { type Cell, quoteNames, type Tx } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { anyTable, type Cells, listOf, slices } from '../rows/look-up.ts'
import { type Kind, TABLE_OF, toCell } from '../rows/rows.ts'
import type { Edit } from './edit.ts'
import type { Event } from './history.ts'
import { changeSetId, type Writer } from './writer.ts'

const SCRATCH = 'changed_rows'
/** Below this many rows, a statement each costs less than a temporary table. */
const UPDATES_AT_ONCE_FROM = 20

/** The first of `count` row ids that the table has never given. The caller inserts them in this transaction. */
export async function reserveIds({ db, dialect }: Tx, entity: Kind, count: number): Promise<number> {
  if (count === 0) return 0
  const table = TABLE_OF[entity]
  const sequence = sql`pg_get_serial_sequence(${table}, 'id')`
  const last =
    dialect === 'sqlite'
      ? sql<{ last: number }>`select seq + ${count} as last from sqlite_sequence where name = ${table}`
      : sql<{ last: number }>`select setval(${sequence}, nextval(${sequence}) + ${count - 1}) as last`
  return ((await last.execute(db)).rows[0]?.last ?? count) - count + 1
}

/** Every column that some edit sets, and the keys, as each row will have them. */
function columnsOf(edits: readonly Edit[], keys: readonly Cells[]): Columns['cells'] {
  const columns = new Map<string, Cell[]>()
  edits.forEach(({ values }, row) => {
    for (const name in values) {
      if (values[name] === undefined) continue
      let column = columns.get(name)
      if (!column) columns.set(name, (column = edits.map(({ stored }) => toCell(stored?.[name]))))
      column[row] = toCell(values[name])
    }
  })
  const cells: Columns['cells'] = Object.fromEntries(columns)
  for (const name in keys[0]) cells[name] = keys.map((key) => key[name] ?? null)
  return cells
}

/** `keys` holds each edit's key columns. A new row's `id` is left in its values. */
export async function insertRows(
  writer: Writer,
  entity: Kind,
  all: readonly Edit[],
  keys: readonly Cells[],
): Promise<void> {
  const edits = all.filter(({ stored }) => !stored)
  if (edits.length === 0) return
  const unnumbered = edits.filter(({ values }) => !values.id)
  let id = await reserveIds(writer, entity, unnumbered.length)
  for (const { values } of unnumbered) values.id = id++

  const cells = columnsOf(
    edits,
    keys.filter((_, index) => !all[index]?.stored),
  )
  const defaults: Cells = {
    version: 1,
    created_at: writer.now,
    created_by_id: writer.userId,
    import_id: writer.changeSet.kind === 'import' ? (writer.changeSet.import_id ?? null) : null,
    ...(entity === 'host' && { owner_id: writer.userId }),
    ...((entity === 'host' || entity === 'sample') && { is_draft: 0, site: '' }),
  }
  for (const [name, cell] of Object.entries(defaults))
    cells[name] = cells[name]?.map((given) => given ?? cell) ?? [cell]
  for (const [name, column] of Object.entries(cells)) cells[name] = shortened(column)
  const uuid = edits.map((edit) => edit.uuid)
  await writer.insertColumns(TABLE_OF[entity], {
    rows: edits.length,
    cells: { ...cells, uuid, modified: [writer.now] },
  })

  await deleteByUuid(
    writer,
    'tombstones',
    edits.filter(({ named }) => named),
  )
}

async function deleteByUuid({ db }: Tx, table: string, edits: readonly Edit[]): Promise<void> {
  for (const uuids of slices(edits.map(({ uuid }) => uuid)))
    await anyTable(db).deleteFrom(table).where('uuid', 'in', listOf(db, uuids)).execute()
}

/** Takes tubes out of the unique index of places until their changes put them back, so that two can swap. */
export async function liftTubes({ db }: Tx, ids: readonly number[]): Promise<void> {
  for (const slice of slices(ids))
    await db.updateTable('aliquots').set({ box_key: null }).where('id', 'in', slice).execute()
}

/** The same for the lab ids of hosts, so that one can go back to the host that had it. */
export async function liftLabIds({ db }: Tx, ids: readonly number[]): Promise<void> {
  for (const slice of slices(ids))
    await db.updateTable('hosts').set({ lab_key: null }).where('id', 'in', slice).execute()
}

/** For each unique index, a column of it and what frees it: what a sync brings may be many turns of a swap at once. */
const UNIQUE_COLUMNS = {
  lab_key: sql<Cell>`null`,
  material_entity: sql<Cell>`null`,
  supersedes_id: sql<Cell>`null`,
  name_key: sql<Cell>`uuid`,
  box_key: sql<Cell>`uuid`,
}

async function liftKeys({ db }: Tx, table: string, ids: readonly number[], written: readonly string[]) {
  const freed = Object.entries(UNIQUE_COLUMNS).filter(([name]) => written.includes(name))
  for (const slice of freed.length > 0 ? slices(ids) : [])
    await anyTable(db).updateTable(table).set(Object.fromEntries(freed)).where('id', 'in', slice).execute()
}

export async function updateRows(
  writer: Writer,
  entity: Kind,
  all: readonly Edit[],
  keys: readonly Cells[],
): Promise<void> {
  const edits = all.filter(({ stored }) => stored)
  const table: string = TABLE_OF[entity]
  const ids = edits.map(({ stored }) => Number(stored?.id))
  if (entity === 'aliquot' && edits.length > 1) await liftTubes(writer, ids)
  const cells = Object.entries({
    ...columnsOf(
      edits,
      keys.filter((_, index) => all[index]?.stored),
    ),
    version: edits.map(({ stored }) => Number(stored?.version) + 1),
    modified: edits.map(() => writer.now),
  })
  if (writer.from && edits.length > 1)
    await liftKeys(
      writer,
      table,
      ids,
      cells.map(([name]) => name),
    )
  const rowAt = (index: number): Cell[] => cells.map(([, column]) => column[index] ?? null)

  if (edits.length < UPDATES_AT_ONCE_FROM) {
    for (const [index, id] of ids.entries()) {
      const row = Object.fromEntries(cells.map(([name, column]) => [name, column[index] ?? null]))
      await anyTable(writer.db).updateTable(table).set(row).where('id', '=', id).execute()
    }
    return
  }
  const execute = (statement: string) => sql.raw(statement).execute(writer.db)
  const names = cells.map(([name]) => name)
  const assignments = names.map((name) => quoteNames([name])).map((name) => `${name} = ${SCRATCH}.${name}`)
  await execute(
    `create temporary table ${SCRATCH} as select id, ${quoteNames(names)} from ${table} where 1 = 0`,
  )
  await writer.insertMany(
    SCRATCH as keyof Tables,
    ['id', ...names],
    ids.map((id, index) => [id, ...rowAt(index)]),
  )
  await execute(
    `update ${table} set ${assignments.join(', ')} from ${SCRATCH} where ${table}.id = ${SCRATCH}.id`,
  )
  await execute(`drop table ${SCRATCH}`)
}

/** Each row but a draft leaves a tombstone that holds all of it. */
export async function removeRows(
  writer: Writer,
  entity: Kind,
  edits: readonly Edit[],
  placeOf: (edit: Edit) => Pick<Event, 'entity_id' | 'host_id' | 'sample_id'>,
): Promise<void> {
  const tombstones: Cell[][] = []
  for (const edit of edits.filter(({ isDraft }) => !isDraft)) {
    const { entity_id, host_id = null, sample_id = null } = placeOf(edit)
    const content = JSON.stringify(edit.stored, (_, value: unknown) => value ?? undefined)
    tombstones.push([
      edit.uuid,
      entity,
      entity_id,
      host_id,
      sample_id,
      await changeSetId(writer),
      writer.now,
      content,
    ])
  }
  const columns = [
    'uuid',
    'entity',
    'entity_id',
    'host_id',
    'sample_id',
    'change_set_id',
    'removed_at',
    'content',
  ]
  await writer.insertMany('tombstones', columns, tombstones)
  await deleteByUuid(writer, TABLE_OF[entity], edits)
}
