import { readFileSync, writeFileSync } from 'node:fs'
import Sqlite from 'better-sqlite3'
import { mainFile } from '../../electron/server/platform/db/connect.ts'

/** Overwrites the page that holds the hosts. */
export function damageHosts(dataDir) {
  const path = mainFile(dataDir)
  const database = new Sqlite(path)
  const page = database.prepare("select rootpage from sqlite_master where name = 'hosts'").pluck().get()
  const size = database.pragma('page_size', { simple: true })
  database.close()
  writeFileSync(path, readFileSync(path).fill(0x5a, (page - 1) * size, page * size))
}
