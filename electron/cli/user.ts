import type { Command } from 'commander'
import { type DatabaseOptions, locationOf, withDatabaseOptions } from './database-options.ts'
import { readPassword } from './password.ts'

interface AddOptions extends DatabaseOptions {
  email: string
  name: string
  institution?: string
  admin?: boolean
  researcher?: boolean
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
  const [{ openDatabase }, { createUser }] = await Promise.all([
    import('../server/db/open.ts'),
    import('../server/users/users.ts'),
  ])
  const db = await openDatabase(location)
  try {
    const user = await createUser(db, {
      email,
      name,
      institution,
      password,
      is_staff: admin,
      is_researcher: researcher,
    })
    console.log(`Conta criada: ${user.email}`)
  } finally {
    await db.close()
  }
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
}
