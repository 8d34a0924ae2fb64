import { afterAll, beforeAll, expect, test } from 'vitest'
import { recoverWithCode } from '../../electron/server/people/users/recovery-codes.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'

const NEW_PASSWORD = 'Outra-senha2!'
const PATH = '/api/ext/recovery-code/'
let server

beforeAll(async () => void (server = await startTestServer()))
afterAll(() => server.close())

async function adminWithCode() {
  const admin = await server.signIn({ is_staff: true })
  const { body } = await admin.post(PATH, { password: PASSWORD }, { 'idempotency-key': 'chave' })
  return { ...admin, code: body.code }
}

const recover = ({ user }, code) =>
  recoverWithCode(server.ctx.db, { email: user.email, code, new_password: NEW_PASSWORD })

test('a code is stored hashed, works once however it is typed, and ends the sign-ins', async () => {
  const admin = await adminWithCode()
  expect(admin.code).toMatch(/^[A-Z2-9]{5}(-[A-Z2-9]{5}){3}$/)
  for (const table of ['settings', 'idempotency_keys']) {
    const stored = JSON.stringify(await server.ctx.db.read.selectFrom(table).selectAll().execute())
    expect(stored.toUpperCase()).not.toContain(admin.code.slice(0, 5))
  }
  await recover(admin, admin.code.toLowerCase().replaceAll('-', ' '))
  expect(
    (await server.visitor.post('/api/token/', { email: admin.user.email, password: NEW_PASSWORD })).status,
  ).toBe(200)
  expect((await admin.get('/api/ext/me/')).status).toBe(401)
  await expect(recover(admin, admin.code)).rejects.toThrow('não vale')
})

test('a code opens only its own account, and never over HTTP', async () => {
  const [admin, other] = [await adminWithCode(), await adminWithCode()]
  await expect(recover(other, admin.code)).rejects.toThrow('não vale')
  const request = { email: admin.user.email, code: admin.code, new_password: NEW_PASSWORD }
  expect((await server.visitor.post('/api/ext/password-reset/confirm/', request)).status).toBe(400)
  await recover(admin, admin.code)
})

test('a new code needs the password, and voids the one before', async () => {
  const admin = await adminWithCode()
  expect((await admin.post(PATH, { password: 'errada' })).body).toEqual({
    password: ['Senha atual incorreta'],
  })
  const { code } = (await admin.post(PATH, { password: PASSWORD })).body
  await expect(recover(admin, admin.code)).rejects.toThrow('não vale')
  await recover(admin, code)
})

test.each(['is_active', 'is_staff'])('losing %s voids the code for good', async (flag) => {
  const [admin, chief] = [await adminWithCode(), await server.signIn({ is_staff: true })]
  for (const value of [false, true])
    await chief.patch(`/api/ext/admin/users/${admin.user.id}/`, { [flag]: value })
  await expect(recover(admin, admin.code)).rejects.toThrow('não vale')
})
