/*
 * A site is one database in one place, and its code keeps its labels apart from every other's. So a database notes
 * where it lives. One that finds itself elsewhere may be a copy, or an older state, and takes a new code.
 */
import { randomUUID } from 'node:crypto'
import { readdirSync, realpathSync, statSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { type Kysely, sql } from 'kysely'
import { z } from 'zod'
import { makeFolder } from '../../../disk/access.ts'
import { removeSync } from '../../../disk/retry.mjs'
import { isSiteCode } from '../../../domain/catalogue/codes.ts'
import { siteCode } from '../../platform/db/migrations/0001-core.ts'
import type { Database } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'

const MARKERS = 'site'

/**
 * A folder is known by an empty file in it, the marker. No copy keeps a file's change time, even one pasted over the
 * original; and each start and stop makes a new marker, so an older database file names one that is gone.
 */
function folderHomes(dataDir: string): Map<string, string> {
  const folder = join(dataDir, MARKERS)
  makeFolder(folder)
  return new Map(
    readdirSync(folder).map((name) => {
      const marker = join(realpathSync(folder), name)
      return [`${hostname()} ${marker} ${statSync(marker).ctimeMs}`, marker]
    }),
  )
}

/** A dump, a copy of the database and a recovery to an earlier point each change one of these. */
async function postgresHome(db: Kysely<Tables>): Promise<string> {
  const { rows } = await sql<{ home: string }>`select concat_ws(' ',
    (select system_identifier from pg_control_system()), (select timeline_id from pg_control_checkpoint()),
    (select oid from pg_database where datname = current_database()), 'codes'::regclass::oid) as home`.execute(
    db,
  )
  return rows[0]?.home ?? ''
}

function newSiteCode(): string {
  const code = siteCode()
  return isSiteCode(code) ? code : newSiteCode()
}

function readHome(db: Kysely<Tables>): Promise<string | undefined> {
  return readSetting(db, 'site_home', z.string())
}

async function settleInFolder(db: Database, dataDir: string): Promise<void> {
  const outdated = await db.write(async (tx) => {
    const before = folderHomes(dataDir)
    if (!before.has((await readHome(tx.db)) ?? '')) await writeSetting(tx.db, 'site_code', newSiteCode())
    writeFileSync(join(dataDir, MARKERS, randomUUID()), '')
    await writeSetting(
      tx.db,
      'site_home',
      [...folderHomes(dataDir).keys()].find((home) => !before.has(home)),
    )
    return before.values()
  })
  for (const marker of outdated) removeSync(marker)
}

/** The site's code, after taking a new one if need be. A server calls it as it starts, and again as it stops. */
export async function settleSite(db: Database): Promise<string> {
  if ('dataDir' in db.location) {
    const { dataDir } = db.location
    const atHome = folderHomes(dataDir).has((await readHome(db.read)) ?? '')
    // A full disk or a busy writer need not stop a database that is where it was.
    await settleInFolder(db, dataDir).catch((error: unknown) => (atHome ? undefined : Promise.reject(error)))
  } else {
    const home = await postgresHome(db.read)
    if ((await readHome(db.read)) !== home)
      await db.write(async (tx) => {
        if ((await readHome(tx.db)) === home) return
        await writeSetting(tx.db, 'site_code', newSiteCode())
        await writeSetting(tx.db, 'site_home', home)
      })
  }
  return z.string().parse(await readSetting(db.read, 'site_code', z.string()))
}
