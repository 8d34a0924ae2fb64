import { passwordProblems } from '../../../domain/passwords.ts'
import { hashPassword } from './password-hash.ts'
import type { Database } from '../../platform/db/store.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import { setPassword } from './passwords.ts'
import { findUserByEmail } from './users.ts'

interface Recovery {
  email: string
  password: string
  /** Also reactivates the account and makes it an administrator's. */
  admin?: boolean
}

/** Sets a final password with no sign-in, for whoever can open the database itself. */
export async function recoverAccount(
  database: Database,
  { email, password, admin }: Recovery,
): Promise<void> {
  const problems = passwordProblems(password)
  if (problems.length > 0) throw invalid({ password: problems })
  const hash = await hashPassword(password)
  await database.write(async ({ db }) => {
    const user = await findUserByEmail(db, email)
    if (!user) throw notFound(`Não há conta com o e-mail ${email}. Veja as contas com "bionabio user list".`)
    if (!user.is_active && !admin) {
      throw invalid({
        email: ['Esta conta está desativada. Use --admin para reativá-la como administrador.'],
      })
    }
    await setPassword(db, user.id, hash)
    if (admin)
      await db.updateTable('users').set({ is_staff: 1, is_active: 1 }).where('id', '=', user.id).execute()
  })
}
