import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { bionabio, databaseArgs } from '../support/cli.ts'
import { scratchFolder } from '../support/scratch.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'
import { startSmtpServer } from '../support/smtp.ts'

const NEW_PASSWORD = 'Outra-senha2!'
const PATIENCE = { timeout: 30_000 }
let server, admin, smtp

beforeAll(async () => {
  server = await startTestServer()
  admin = await server.signIn({ is_staff: true })
  smtp = await startSmtpServer()
})
afterEach(() => vi.useRealTimers())
afterAll(async () => {
  await server.close()
  await smtp.close()
})

const ask = (email) => server.visitor.post('/api/ext/password-reset/', { email })
const confirm = (email, code, new_password = NEW_PASSWORD) =>
  server.visitor.post('/api/ext/password-reset/confirm/', { email, code, new_password })
const signInStatus = async (email, password) =>
  (await server.visitor.post('/api/token/', { email, password })).status
const waitsForHelp = async ({ id }) =>
  (await admin.get('/api/ext/admin/users/')).body.results.find((user) => user.id === id)
    .password_requested_at !== null

async function mailedCode(email) {
  const before = smtp.lettersTo(email).length
  await ask(email)
  await expect.poll(() => smtp.lettersTo(email).length, PATIENCE).toBe(before + 1)
  return /Código: (\S+)/.exec(smtp.lettersTo(email).at(-1).text)[1]
}

/** Four requests in a row, as whoever sent them sees the replies. */
async function repliesFor(email) {
  const replies = []
  while (replies.length < 4) {
    const { status, body } = await ask(email)
    replies.push([status, body.delivery ?? body.code])
  }
  return replies
}

describe('without SMTP', () => {
  test('the replies are the same with and without an account, and the administrator is told once', async () => {
    const { user } = await server.signIn()
    const expected = [...Array(3).fill([202, 'administrator']), [429, 'throttled']]
    expect(await repliesFor(user.email)).toEqual(expected)
    expect(await repliesFor('ninguem@exemplo.test')).toEqual(expected)

    await expect.poll(() => waitsForHelp(user), PATIENCE).toBe(true)
    expect((await admin.get('/api/ext/inbox/')).body.results).toMatchObject([
      { kind: 'password-request', link: '/administracao/usuarios' },
    ])
    expect(await signInStatus(user.email, PASSWORD)).toBe(200)
  })

  test('a temporary password answers the request and ends the old sign-ins', async () => {
    const person = await server.signIn()
    await ask(person.user.email)
    await expect.poll(() => waitsForHelp(person.user), PATIENCE).toBe(true)
    const { body } = await admin.post(`/api/ext/admin/users/${person.user.id}/temporary-password/`)

    expect(await waitsForHelp(person.user)).toBe(false)
    expect((await person.get('/api/ext/me/')).status).toBe(401)
    const signedIn = await server.visitor.post('/api/token/', {
      email: body.email,
      password: body.temporary_password,
    })
    expect(signedIn.body.user.must_change_password).toBe(true)
  })
})

describe('with SMTP', () => {
  beforeAll(() => admin.put('/api/ext/admin/smtp/', smtp.settings))

  test('the replies are the same with and without an account', async () => {
    const expected = [...Array(3).fill([202, 'mail']), [429, 'throttled']]
    const { user } = await server.signIn()
    expect(await repliesFor('outro-ninguem@exemplo.test')).toEqual(expected)
    expect(await repliesFor(user.email)).toEqual(expected)
    await expect.poll(() => smtp.lettersTo(user.email).length, PATIENCE).toBe(3)
    expect(smtp.lettersTo('outro-ninguem@exemplo.test')).toEqual([])
    expect((await confirm('outro-ninguem@exemplo.test', 'AAAAA')).body).toEqual(
      (await confirm(user.email, 'AAAAA')).body,
    )
  })

  test('a code sets the password once, however it is typed, and ends every sign-in', async () => {
    const person = await server.signIn()
    const { email } = person.user
    const code = await mailedCode(email)
    expect((await person.get('/api/ext/inbox/')).body.count).toBe(0)
    expect((await confirm(email, code, 'fraca')).body).toHaveProperty('new_password')

    const typed = ` ${code.toLowerCase().replace('-', ' ')} `
    const both = await Promise.all([confirm(email, typed), confirm(email, typed)])
    expect(both.map(({ status }) => status).sort()).toEqual([200, 400])
    expect((await person.get('/api/ext/me/')).status).toBe(401)
    expect([await signInStatus(email, PASSWORD), await signInStatus(email, NEW_PASSWORD)]).toEqual([401, 200])
  })

  test('a code is void for another account, after a newer one, and after thirty minutes', async () => {
    const { email } = (await server.signIn()).user
    const older = await mailedCode(email)
    const code = await mailedCode(email)
    expect((await confirm(admin.user.email, code)).status).toBe(400)
    expect((await confirm(email, older)).status).toBe(400)
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 30 * 60_000 + 1000 })
    expect((await confirm(email, code)).status).toBe(400)
    vi.useRealTimers()
    expect((await confirm(email, code)).status).toBe(200)
  })

  test('five wrong codes shut out the right one', async () => {
    const { email } = (await server.signIn()).user
    const code = await mailedCode(email)
    for (const guess of 'ABCDE') await confirm(email, guess)
    expect((await confirm(email, code)).status).toBe(429)
  })

  test('a code that cannot be mailed becomes a request to the administrators', async () => {
    await admin.put('/api/ext/admin/smtp/', { ...smtp.settings, password: 'errada' })
    const { user } = await server.signIn()
    await ask(user.email)
    await expect.poll(() => waitsForHelp(user), PATIENCE).toBe(true)
  })
})

describe('the command line', () => {
  const user = (...args) =>
    bionabio(['user', ...args, ...databaseArgs(server.database)], { BIONABIO_PASSWORD: NEW_PASSWORD })

  test('lets a lone administrator back in while the server runs', async () => {
    const lone = await server.signIn({ is_staff: true })
    expect((await user('list')).stdout).toContain(
      `${lone.user.email}\t${lone.user.name}\tadministrador\tativa`,
    )
    expect((await user('password', '--email', lone.user.email)).code).toBe(0)
    expect((await lone.get('/api/ext/me/')).status).toBe(401)
    expect(await signInStatus(lone.user.email, NEW_PASSWORD)).toBe(200)
  })

  test('reactivates an account only when told to make it an administrator', async () => {
    const { id, email } = (await server.signIn()).user
    await admin.patch(`/api/ext/admin/users/${id}/`, { is_active: false })
    expect(await user('password', '--email', email)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--admin'),
    })
    await user('password', '--email', email, '--admin')
    const { body } = await server.visitor.post('/api/token/', { email, password: NEW_PASSWORD })
    expect(body.user).toMatchObject({ is_staff: true, must_change_password: false })
  })

  test('creates no database in a mistyped folder', async () => {
    const folder = join(scratchFolder(), 'engano')
    expect((await bionabio(['user', 'list', '--data', folder])).stderr).toContain('Não há um banco de dados')
    expect(existsSync(folder)).toBe(false)
  })
})
