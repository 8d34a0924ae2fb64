import { sql } from 'kysely'
import type { Entity, LooseValues } from '../../../../domain/catalogue/entities.ts'
import { type Cell, quoteNames } from '../../../platform/db/store.ts'
import type { Tables } from '../../../platform/db/tables.ts'
import { keyColumns, TABLE_OF, toCell } from '../../../store/rows/rows.ts'
import type { Writer } from '../../../store/changes/writer.ts'
import { rowsWhere } from '../look-up.ts'
import type { Change } from '../plan/steps.ts'

const SCRATCH = 'import_changes'

const HISTORY_COLUMNS = [
  'entity',
  'entity_id',
  'host_id',
  'sample_id',
  'action',
  'user_id',
  'workstation',
  'at',
  'import_id',
  'before',
  'after',
]

/** One UPDATE for all the rows, through a temporary table. Each row is its id and then `columns`. */
async function updateMany(
  w: Writer,
  table: string,
  columns: readonly string[],
  rows: Cell[][],
): Promise<void> {
  const execute = (statement: string) => sql.raw(statement).execute(w.db)
  const names = ['id', ...columns]
  const assignments = columns
    .map((column) => quoteNames([column]))
    .map((column) => `${column} = ${SCRATCH}.${column}`)
  await execute(`create temporary table ${SCRATCH} as select ${quoteNames(names)} from ${table} where 1 = 0`)
  await w.insertMany(SCRATCH as keyof Tables, names, rows)
  await execute(
    `update ${table} set ${assignments.join(', ')} from ${SCRATCH} where ${table}.id = ${SCRATCH}.id`,
  )
  await execute(`drop table ${SCRATCH}`)
}

/** `updateEntity` for many rows at once: their values, keys, versions and history. */
export async function applyChanges(
  w: Writer,
  entity: Entity,
  changes: readonly Change[],
  event: { action: 'update' | 'undo'; importId: number },
): Promise<void> {
  if (changes.length === 0) return
  const table = TABLE_OF[entity]
  const stored = new Map(
    (
      await rowsWhere(
        w.db,
        table,
        'id',
        changes.map(({ id }) => id),
      )
    ).map((row) => [row.id, row]),
  )
  const fields = [...new Set(changes.flatMap(({ after }) => Object.keys(after)))]
  const keys = Object.keys(keyColumns(entity, {}))
  const rows = changes.map(({ id, after }) => {
    const whole = Object.assign(stored.get(id) ?? {}, after) as LooseValues
    const cells = fields.map((name) => toCell(whole[name]))
    return [id, ...cells, ...Object.values(keyColumns(entity, whole)), Number(whole.version) + 1, w.now]
  })
  await updateMany(w, table, [...fields, ...keys, 'version', 'modified'], rows)
  await w.insertMany(
    'history',
    HISTORY_COLUMNS,
    changes.map(({ id, host_id, sample_id, before, after }) => [
      entity,
      id,
      host_id,
      sample_id,
      event.action,
      w.userId,
      w.workstation,
      w.now,
      event.importId,
      JSON.stringify(before),
      JSON.stringify(after),
    ]),
  )
}
