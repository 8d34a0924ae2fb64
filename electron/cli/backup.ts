import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Command } from 'commander'
import { describeAccounts, describeMissing } from '../domain/backups/recovery.ts'
import { BACKUP_REASONS } from '../domain/backups/schemas.ts'
import { explainDatabaseFailure } from '../server/platform/db/failures.ts'
import { locationOf } from './database-options.ts'

const DATA_OPTION = ['--data <pasta>', 'pasta do banco SQLite'] as const

async function existingDataDir(data: string): Promise<string> {
  const { mainFile } = await import('../server/platform/db/connect.ts')
  if (!existsSync(mainFile(data))) throw new Error(`Não há banco de dados do BIONABIO em ${resolve(data)}.`)
  return resolve(data)
}

function formatInstant(instant: string): string {
  return new Date(instant).toLocaleString('pt-BR')
}

async function backUp({ data, to, list }: { data: string; to?: string; list?: boolean }): Promise<void> {
  if (list) {
    const { listBackups } = await import('../server/platform/db/backup-folder.ts')
    const { restorableReplaced } = await import('../server/platform/db/replaced.ts')
    const backups = [...listBackups(resolve(data)), ...restorableReplaced(resolve(data))]
    if (backups.length === 0) console.error(`Não há cópias de segurança do banco em ${resolve(data)}.`)
    for (const { made_at, reason, path } of backups) {
      console.log([formatInstant(made_at), BACKUP_REASONS[reason], path].join('\t'))
    }
    return
  }
  const dataDir = await existingDataDir(data)
  const { copyDatabase, makeBackup } = await import('../server/platform/db/backup.ts')
  try {
    console.log(to ? copyDatabase(dataDir, resolve(to), 'manual') : makeBackup(dataDir, 'manual'))
  } catch (error) {
    throw explainDatabaseFailure(error)
  }
}

async function restore(file: string, { data }: { data: string }): Promise<void> {
  const { restoreBackup } = await import('../server/exchange/backups/restore.ts')
  const { replaced, accounts, missing } = restoreBackup(resolve(data), resolve(file))
  console.log(`Cópia restaurada. ${describeAccounts(accounts, formatInstant)}`)
  if (replaced) console.log(`O banco substituído ficou guardado em ${replaced.path}`)
  if (missing) console.log(`${describeMissing(missing)}\n${readFileSync(missing.list, 'utf8').trimEnd()}`)
}

async function move({ data, database }: { data: string; database: string }): Promise<void> {
  const target = locationOf({ database })
  const dataDir = await existingDataDir(data)
  const { moveToPostgres } = await import('../server/platform/db/move.ts')
  const rows = await moveToPostgres(dataDir, target, (count) =>
    console.error(`Arquivos de anexos que faltam ou estão danificados em ${dataDir}: ${count}.`),
  )
  console.log(
    `${rows.toLocaleString('pt-BR')} linhas copiadas e conferidas. O banco em ${dataDir} ficou como estava; não o use mais.`,
  )
}

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('faz e verifica uma cópia de segurança, mesmo com o servidor no ar')
    .requiredOption(...DATA_OPTION)
    .option('--to <pasta>', 'grava nesta pasta, fora do rodízio de cópias')
    .option('--list', 'apenas lista as cópias')
    .action(backUp)
  program
    .command('restore')
    .description('restaura uma cópia de segurança e guarda o banco substituído')
    .argument('<arquivo>', 'a cópia de segurança')
    .requiredOption(...DATA_OPTION)
    .action(restore)
  program
    .command('move')
    .description('copia um banco SQLite inteiro para um PostgreSQL vazio')
    .requiredOption(...DATA_OPTION)
    .requiredOption('--database <url>', 'endereço do PostgreSQL')
    .action(move)
}
