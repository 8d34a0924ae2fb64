import { randomBytes, scryptSync } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { openSession } from '../../electron/server/people/session/sessions.ts'
import { startServer } from '../../electron/server/start.ts'
import { insertUser } from '../../electron/server/people/users/users.ts'
import { apiClient } from './api-client.ts'
import { createPostgresDatabase } from './postgres.ts'

export { apiClient }

export const PASSWORD = 'Senha-de-teste1!'
export const DIALECT = process.env.BIONABIO_TEST_DIALECT ?? 'sqlite'
export const JOB_THREAD = new URL('../../out/main/job-thread.js', import.meta.url)

/** A stored hash names its own cost. The real one would take a quarter of a second at each sign-in. */
function cheapHash(password) {
  const salt = randomBytes(16)
  const key = scryptSync(password, salt, 32, { N: 1024, r: 8, p: 1 })
  return ['scrypt', 1024, 8, 1, salt.toString('base64'), key.toString('base64')].join('$')
}

/** The real server on a new, empty database of the dialect under test. `close` fails if it logged an error. */
export async function startTestServer(options = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'bionabio-test-'))
  const database =
    options.database ?? (DIALECT === 'postgres' ? { url: await createPostgresDatabase() } : { dataDir: dir })
  const errors = []
  const log = { info() {}, warn() {}, error: (message) => errors.push(message) }
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    jobThreadEntry: JOB_THREAD,
    log,
    accessTokenSeconds: 3600,
    ...options,
    database,
  })
  let users = 0
  return {
    ...server,
    database,
    errors,
    visitor: apiClient(server.url),
    /** A new account with the password `PASSWORD`, signed in. */
    async signIn(account = {}) {
      users += 1
      const hash = cheapHash(PASSWORD)
      const details = {
        email: `conta${users}@exemplo.test`,
        name: `Conta Fictícia ${users}`,
        institution: 'INST',
        ...account,
      }
      const user = await server.ctx.db.write((tx) => insertUser(tx.db, details, hash))
      const tokens = await openSession(server.ctx, user)
      return { ...apiClient(server.url, tokens.access), ...tokens, user }
    },
    async formGroup(...members) {
      await server.ctx.db.write(async ({ db }) => {
        const group = await db
          .insertInto('work_groups')
          .values({ name: 'Grupo', created_at: new Date().toISOString() })
          .returning('id')
          .executeTakeFirstOrThrow()
        await db
          .insertInto('work_group_members')
          .values(members.map(({ user }) => ({ group_id: group.id, user_id: user.id })))
          .execute()
      })
    },
    async close() {
      await server.close()
      rmSync(dir, { recursive: true, force: true })
      if (errors.length > 0) throw new Error(`The server logged errors:\n${errors.join('\n')}`)
    },
  }
}
