import { resolve } from 'node:path'
import { type Command, Option } from 'commander'
import { refuseUnsafeFolder } from '../disk/unsafe-folder.ts'
import type { DatabaseLocation } from '../server/platform/db/store.ts'

export interface DatabaseOptions {
  data?: string
  database?: string
}

export function withDatabaseOptions(command: Command): Command {
  return command
    .addOption(new Option('--data <pasta>', 'pasta de um banco SQLite').conflicts('database'))
    .option('--database <url>', 'endereço de um banco PostgreSQL')
}

export function locationOf({ data, database }: DatabaseOptions): DatabaseLocation {
  if (data) {
    refuseUnsafeFolder(data)
    return { dataDir: resolve(data) }
  }
  if (!database) throw new Error('Informe --data PASTA ou --database URL.')
  if (!/^postgres(ql)?:\/\//.test(database))
    throw new Error('O endereço em --database deve começar com postgres://')
  return { url: database }
}
