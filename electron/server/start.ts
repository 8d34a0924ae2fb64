import { randomUUID } from 'node:crypto'
import { setMaxListeners } from 'node:events'
import { z } from 'zod'
import { type Context, describeError, type Log } from './platform/context.ts'
import { encryptPasswordInPostgres } from './platform/db/clear-password.ts'
import { openDatabase } from './platform/db/open.ts'
import type { DatabaseLocation } from './platform/db/store.ts'
import { addRoutes } from './dispatch.ts'
import { startBackups } from './exchange/backups/routes.ts'
import { EXPORT_JOBS } from './exchange/exports/jobs.ts'
import { advanceQueue } from './exchange/exports/queue.ts'
import { IMPORT_JOBS } from './exchange/imports/jobs.ts'
import { keepSweeping } from './platform/jobs/runner.ts'
import { runOutbox } from './people/inbox/outbox.ts'
import { seedStarterLists } from './reference/checklists/starter-lists.ts'
import { removeAbandonedUploads } from './platform/files/stored-content.ts'
import { buildApp, type HttpOptions, listen } from './platform/http/app.ts'
import { readSetting } from './platform/settings/settings.ts'
import type { Share } from './share.ts'
import { watchPermits } from './specimens/duties/reminders.ts'
import { watchDeadlines } from './specimens/shipments/overdue.ts'
import { Readers } from './store/calls/readers.ts'
import { keepListCurrent } from './store/list/rebuild.ts'
import { settleSite } from './store/identity/site.ts'

export interface ServerOptions extends HttpOptions {
  database: DatabaseLocation
  host: string
  /** 0 takes any free port. */
  port: number
  /** Listens as a shared database does: with its own key, and announced. */
  share?: boolean
  jobThreadEntry: string | URL
  log: Log
  accessTokenSeconds?: number
  /** The database was found damaged after the start. The caller stops the server; the next start refuses the file. */
  onDamage?(): void
}

type Listener = Pick<Share, 'url' | 'close'>

export interface RunningServer {
  url: string
  databaseId: string
  launchKey: string
  ctx: Context
  /** With the option `share`. */
  shared?: Share
  /** Shares the database at a second address, until that or the server is closed. */
  share(host: string, port: number): Promise<Share>
  /** Finishes the requests and background work under way, then closes the database. */
  close(): Promise<void>
}

/** Runs before the server listens, so it must be quick. Timers stop on `ctx.closing`. */
async function startWork(ctx: Context): Promise<void> {
  if (ctx.db.dialect === 'postgres') await encryptPasswordInPostgres(ctx.db)
  startBackups(ctx)
  ctx.background(
    'export sweep',
    keepSweeping(ctx, EXPORT_JOBS, () => advanceQueue(ctx)),
  )
  ctx.background('import sweep', keepSweeping(ctx, IMPORT_JOBS))
  ctx.background('upload sweep', removeAbandonedUploads(ctx.db.location))
  ctx.background('outbox', runOutbox(ctx))
  ctx.background('overdue loans', watchDeadlines(ctx))
  ctx.background('permits', watchPermits(ctx))
  await seedStarterLists(ctx)
  await keepListCurrent(ctx)
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { log } = options
  const db = await openDatabase(options.database)
  const closing = new AbortController()
  setMaxListeners(0, closing.signal)
  const pending = new Set<Promise<unknown>>()
  async function release(served = false): Promise<void> {
    closing.abort()
    while (pending.size > 0) await Promise.all(pending)
    // A copy made while the server ran is now told from the database itself. Failing that, the next start sees to it.
    if (served) await settleSite(db).catch(() => undefined)
    await db.close()
  }

  try {
    const ctx: Context = {
      db,
      log,
      databaseId: z.string().parse(await readSetting(db.read, 'database_id', z.string())),
      site: await settleSite(db),
      launchKey: randomUUID(),
      accessTokenSeconds: options.accessTokenSeconds ?? 600,
      jobThreadEntry: options.jobThreadEntry,
      closing: closing.signal,
      onDamage() {
        log.error('The database failed its check')
        options.onDamage?.()
      },
      background(name, work) {
        const settled = work
          .catch((error: unknown) => log.error(`${name}: ${describeError(error)}`))
          .finally(() => pending.delete(settled))
        pending.add(settled)
      },
    }
    await startWork(ctx)
    const readers = new Readers(ctx)
    const listeners: Listener[] = []
    async function share(host: string, port: number): Promise<Share> {
      const { shareOnNetwork } = await import('./share.ts')
      const opened = await shareOnNetwork(ctx, readers, host, port)
      listeners.push(opened)
      return opened
    }
    async function listenPlainly(): Promise<Listener> {
      const app = await buildApp(ctx, options)
      addRoutes(app, ctx, readers)
      const opened = { ...(await listen(app, options.host, options.port)), close: () => app.close() }
      listeners.push(opened)
      return opened
    }
    const shared = options.share ? await share(options.host, options.port) : undefined
    let closed: Promise<void> | undefined
    return {
      url: (shared ?? (await listenPlainly())).url,
      databaseId: ctx.databaseId,
      launchKey: ctx.launchKey,
      ctx,
      shared,
      share,
      close() {
        closing.abort()
        return (closed ??= Promise.all(listeners.map((listener) => listener.close())).then(() =>
          release(true),
        ))
      },
    }
  } catch (error) {
    await release()
    throw error
  }
}
