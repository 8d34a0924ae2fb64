import { expect, test } from 'vitest'
import { restoreBackup } from '../../electron/server/exchange/backups/restore.ts'
import { seedExample } from '../../electron/server/exchange/example/seed.ts'
import { copyDatabase } from '../../electron/server/platform/db/backup.ts'
import { moveToPostgres } from '../../electron/server/platform/db/move.ts'
import { createPostgresDatabase } from '../support/postgres.ts'
import { scratchFolder } from '../support/scratch.ts'
import { DIALECT, startTestServer } from '../support/server.ts'

/** What says where a database is and what it runs on, and so differs in its copy. */
const OF_THE_PLACE = /^(settings|migrations|record_search.*)$/

async function contentOf(database, tables, prepare?) {
  const server = await startTestServer({ database })
  try {
    await prepare?.(server.ctx)
    const db = server.ctx.db.read
    tables ??= (await db.introspection.getTables())
      .map(({ name }) => name)
      .filter((name) => !OF_THE_PLACE.test(name))
    const content = {}
    for (const table of tables)
      content[table] = (await db.selectFrom(table).selectAll().execute())
        .map((row) => JSON.stringify(Object.entries(row).sort()))
        .sort()
    return content
  } finally {
    await server.close()
  }
}

async function carried(dataDir) {
  if (DIALECT === 'postgres') {
    const target = { url: await createPostgresDatabase() }
    await moveToPostgres(dataDir, target)
    return target
  }
  const fresh = scratchFolder()
  restoreBackup(fresh, copyDatabase(dataDir, scratchFolder(), 'manual'))
  return { dataDir: fresh }
}

test('every table of the example comes whole through a backup, and through a move to PostgreSQL', async () => {
  const dataDir = scratchFolder()
  const before = await contentOf({ dataDir }, null, seedExample)
  for (const table of [
    'tube_events',
    'shipments',
    'shipment_items',
    'sample_requests',
    'box_checks',
    'freezer_failures',
  ])
    expect(before[table], table).not.toEqual([])
  const after = await contentOf(await carried(dataDir), Object.keys(before))
  // A restore adds its own line to the history.
  for (const [table, rows] of Object.entries(before)) {
    const arrived = new Set(after[table])
    expect(
      rows.filter((row) => !arrived.has(row)),
      table,
    ).toEqual([])
  }
})
