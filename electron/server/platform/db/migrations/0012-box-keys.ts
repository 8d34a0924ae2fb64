import { sql } from 'kysely'
import type { Migration, MigrationTx } from './migration.ts'

// Boxes `01` and `1` become one. Where both hold a tube at the same position they cannot be one real box, so the
// second keeps all its tubes and their positions under a name of its own, `01 (2)`.

type Db = MigrationTx['db']

const withoutZeros = (key: string): string => key.replace(/(?<!\d[.,]?)0+(?=\d)/g, '')

async function positionsIn(db: Db, key: string): Promise<string[]> {
  const tubes = await db.selectFrom('aliquots').select('box_position').where('box_key', '=', key).execute()
  return tubes.flatMap(({ box_position }) => (box_position ? [String(box_position)] : []))
}

async function move(db: Db, from: string, to: string, suffix = ''): Promise<void> {
  for (const table of ['aliquots', 'boxes'])
    await sql`update ${sql.table(table)} set box_key = ${to}, box = box || ${suffix} where box_key = ${from}`.execute(
      db,
    )
}

/** Keeps one stated grid, large enough for both boxes and for every tube. */
async function merge(db: Db, from: string, to: string): Promise<void> {
  const grids = await db.selectFrom('boxes').selectAll().where('box_key', 'in', [from, to]).execute()
  if (grids.length > 1) await db.deleteFrom('boxes').where('box_key', '=', from).execute()
  await move(db, from, to)
  if (grids.length === 0) return
  const positions = await positionsIn(db, to)
  const row_count = Math.max(
    ...grids.map((it) => Number(it.row_count)),
    ...positions.map((it) => it.charCodeAt(0) - 64),
  )
  const column_count = Math.max(
    ...grids.map((it) => Number(it.column_count)),
    ...positions.map((it) => Number(it.slice(1))),
  )
  await db.updateTable('boxes').set({ row_count, column_count }).where('box_key', '=', to).execute()
}

export const boxKeys: Migration = {
  async main({ db }) {
    const { rows } = await sql<{ box_key: string }>`
      select box_key from aliquots where box_key is not null union select box_key from boxes order by 1`.execute(
      db,
    )
    const keys = rows.map(({ box_key }) => box_key)
    const taken = new Set(keys.map(withoutZeros))
    for (const key of keys) {
      const plain = withoutZeros(key)
      if (plain === key) continue
      const held = new Set(await positionsIn(db, plain))
      if (held.size === 0 || !(await positionsIn(db, key)).some((position) => held.has(position))) {
        await merge(db, key, plain)
        continue
      }
      let copy = 2
      while (taken.has(`${plain} (${copy})`)) copy++
      taken.add(`${plain} (${copy})`)
      await move(db, key, `${plain} (${copy})`, ` (${copy})`)
    }
  },
}
