import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { explainDatabaseFailure } from '../server/platform/db/failures.ts'
import type { Database, DatabaseLocation } from '../server/platform/db/store.ts'
import { type DatabaseOptions, locationOf, withDatabaseOptions } from './database-options.ts'
import { readPassword } from './password.ts'

interface AddOptions extends DatabaseOptions {
  email: string
  name: string
  institution?: string
  admin?: boolean
  researcher?: boolean
}

interface PasswordOptions extends DatabaseOptions {
  email: string
  admin?: boolean
}

async function withDatabase(
  location: DatabaseLocation,
  work: (db: Database) => Promise<void>,
): Promise<void> {
  const { openDatabase } = await import('../server/platform/db/open.ts')
  const db = await openDatabase(location)
  try {
    await work(db)
  } catch (error) {
    throw explainDatabaseFailure(error)
  } finally {
    await db.close()
  }
}

/** Opening creates a database, which a mistyped folder must not get. */
async function existingLocation(options: DatabaseOptions): Promise<DatabaseLocation> {
  const location = locationOf(options)
  const { mainFile } = await import('../server/platform/db/connect.ts')
  if ('dataDir' in location && !existsSync(mainFile(location.dataDir)))
    throw new Error(`Não há um banco de dados do BIONABIO em ${location.dataDir}.`)
  return location
}

async function addUser({
  email,
  name,
  institution,
  admin,
  researcher,
  ...options
}: AddOptions): Promise<void> {
  const location = locationOf(options)
  const password = await readPassword()
  const { createUser } = await import('../server/people/users/users.ts')
  await withDatabase(location, async (db) => {
    const user = await createUser(db, {
      email,
      name,
      institution,
      password,
      is_staff: admin,
      is_researcher: researcher,
    })
    console.log(`Conta criada: ${user.email}`)
  })
}

async function listUsers(options: DatabaseOptions): Promise<void> {
  await withDatabase(await existingLocation(options), async (db) => {
    for (const user of await db.read.selectFrom('users').selectAll().orderBy('email').execute()) {
      const roles = [user.is_staff && 'administrador', user.is_researcher && 'pesquisador'].filter(Boolean)
      console.log(
        [user.email, user.name, roles.join(', ') || 'membro', user.is_active ? 'ativa' : 'desativada'].join(
          '\t',
        ),
      )
    }
  })
}

async function setUserPassword({ email, admin, ...options }: PasswordOptions): Promise<void> {
  const location = await existingLocation(options)
  const password = await readPassword('Nova senha: ')
  const { recoverAccount } = await import('../server/people/users/recovery.ts')
  await withDatabase(location, (db) => recoverAccount(db, { email, password, admin }))
  console.log(`Senha redefinida: ${email}`)
}

export function addUserCommands(program: Command): void {
  const user = program.command('user').description('gerencia contas direto no banco de dados')
  withDatabaseOptions(user.command('add').description('cria uma conta com senha definitiva'))
    .requiredOption('--email <e-mail>', 'e-mail de acesso')
    .requiredOption('--name <nome>', 'nome da pessoa')
    .option('--institution <instituição>', 'instituição da pessoa')
    .option('--admin', 'concede o papel de administrador')
    .option('--researcher', 'concede o papel de pesquisador')
    .action(addUser)
  withDatabaseOptions(user.command('list').description('lista as contas e seus papéis')).action(listUsers)
  withDatabaseOptions(
    user.command('password').description('redefine a senha de uma conta e encerra suas sessões'),
  )
    .requiredOption('--email <e-mail>', 'e-mail de acesso')
    .option('--admin', 'também reativa a conta e concede o papel de administrador')
    .action(setUserPassword)
}
