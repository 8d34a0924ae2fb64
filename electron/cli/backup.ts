import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Command, Option } from 'commander'
import { passphraseSchema } from '../domain/backups/move.ts'
import { describeAccounts, describeMissing } from '../domain/backups/recovery.ts'
import { BACKUP_REASONS } from '../domain/backups/schemas.ts'
import { explainDatabaseFailure } from '../server/platform/db/failures.ts'
import { locationOf } from './database-options.ts'
import { readPassword } from './password.ts'

const DATA_OPTION = ['--data <pasta>', 'pasta do banco SQLite'] as const

async function existingDataDir(data: string): Promise<string> {
  const { mainFile } = await import('../server/platform/db/connect.ts')
  if (!existsSync(mainFile(data))) throw new Error(`Não há banco de dados do BIONABIO em ${resolve(data)}.`)
  return resolve(data)
}

function formatInstant(instant: string): string {
  return new Date(instant).toLocaleString('pt-BR')
}

interface BackupFlags {
  data: string
  to?: string
  list?: boolean
  withKeys?: boolean
  setFolder?: string
  cancelMove?: boolean
}

function readPassphrase(prompt = 'Frase secreta: '): Promise<string> {
  return readPassword(prompt, 'BIONABIO_PASSPHRASE')
}

async function pack(dataDir: string, to?: string): Promise<void> {
  if (!to) throw new Error('Com --with-keys, informe a pasta de destino em --to.')
  const typed = await readPassphrase()
  const { data: passphrase, error } = passphraseSchema.safeParse(typed)
  if (error) throw new Error(error.issues[0]?.message)
  if ((await readPassphrase('Repita a frase: ')) !== typed) throw new Error('As frases não coincidem.')
  const { packLab } = await import('../server/exchange/backups/move-lab.ts')
  const { readSharingState, writeSharingState } = await import('../server/platform/sharing/state.ts')
  const before = readSharingState(dataDir)
  // Marked first, so that no save is acknowledged that the copy lacks.
  writeSharingState(dataDir, { ...before, moved_at: new Date().toISOString() })
  try {
    console.log(packLab(dataDir, resolve(to), passphrase))
  } catch (error) {
    writeSharingState(dataDir, before)
    throw error
  }
  console.error(
    `O banco em ${dataDir} ficou só para consulta. Para desistir da mudança, use "bionabio backup --cancel-move".`,
  )
}

async function takeMoveBack(dataDir: string): Promise<void> {
  const { readSharingState, writeSharingState } = await import('../server/platform/sharing/state.ts')
  writeSharingState(dataDir, { ...readSharingState(dataDir), moved_at: null })
  console.log(`O banco em ${dataDir} é o do laboratório. Não use a cópia feita para a mudança.`)
}

/** A shared database takes no folder from the network, and a headless one has no app of its own. */
async function setBackupFolder(dataDir: string, folder: string): Promise<void> {
  const { requireWritable } = await import('../server/exchange/backups/routes.ts')
  const { updateBackupState } = await import('../server/platform/db/backup-folder.ts')
  await requireWritable(folder)
  updateBackupState(dataDir, { folder })
  console.log(`As próximas cópias vão para ${folder}`)
}

async function backUp({ data, to, list, withKeys, setFolder, cancelMove }: BackupFlags): Promise<void> {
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
  if (withKeys) return pack(dataDir, to)
  if (cancelMove) return takeMoveBack(dataDir)
  if (setFolder) return setBackupFolder(dataDir, resolve(setFolder))
  const { copyDatabase, makeBackup } = await import('../server/platform/db/backup.ts')
  try {
    console.log(to ? copyDatabase(dataDir, resolve(to), 'manual') : makeBackup(dataDir, 'manual'))
  } catch (error) {
    throw explainDatabaseFailure(error)
  }
}

async function restore(file: string, { data, withKeys }: BackupFlags): Promise<void> {
  const { hasSealedKeys, restoreLab } = await import('../server/exchange/backups/move-lab.ts')
  const passphrase = withKeys ? await readPassphrase() : undefined
  const { replaced, accounts, missing } = restoreLab(resolve(data), resolve(file), passphrase)
  console.log(`Cópia restaurada. ${describeAccounts(accounts, formatInstant)}`)
  if (withKeys) console.log('As chaves vieram junto: o código de pareamento continua o mesmo.')
  else if (hasSealedKeys(resolve(file)))
    console.log('As chaves ao lado da cópia não vieram. Para trazê-las, repita com --with-keys.')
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
    .option(
      '--with-keys',
      'para mudar de computador: junta as chaves, sob uma frase secreta (BIONABIO_PASSPHRASE), e deixa este banco só para consulta',
    )
    .addOption(
      new Option(
        '--cancel-move',
        'apenas desiste da mudança, se o novo computador não está em uso',
      ).conflicts(['to', 'list', 'withKeys', 'setFolder']),
    )
    .addOption(
      new Option('--set-folder <pasta>', 'apenas escolhe a pasta das próximas cópias').conflicts([
        'to',
        'list',
        'withKeys',
      ]),
    )
    .action(backUp)
  program
    .command('restore')
    .description('restaura uma cópia de segurança e guarda o banco substituído')
    .argument('<arquivo>', 'a cópia de segurança')
    .requiredOption(...DATA_OPTION)
    .option('--with-keys', 'traz também as chaves de uma cópia feita com --with-keys')
    .action(restore)
  program
    .command('move')
    .description('copia um banco SQLite inteiro para um PostgreSQL vazio')
    .requiredOption(...DATA_OPTION)
    .requiredOption('--database <url>', 'endereço do PostgreSQL')
    .action(move)
}
