import { parseArgs } from 'node:util'
import { createPostgresDatabase, startPostgres } from '../support/postgres.ts'

const { values } = parseArgs({ options: { database: { type: 'string' } }, strict: false })

/**
 * Runs `bench` on each database, or on the one that `--database` names. Its second argument makes an empty PostgreSQL
 * database, and gives undefined for SQLite.
 */
export async function onEachDatabase(bench, options?) {
  for (const dialect of values.database ? [values.database] : ['sqlite', 'postgres']) {
    const cluster = dialect === 'postgres' ? await startPostgres(options) : undefined
    try {
      await bench(dialect, async () => cluster && { url: await createPostgresDatabase(cluster.url) })
    } finally {
      cluster?.stop()
    }
  }
}
